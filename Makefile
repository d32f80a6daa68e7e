# make demo    build what is missing and run the example app (SKILLS=path for your own folder)
# make test    the Rust and PHP tests
# make bench   the benchmark (SKILLS=path for your own folder)
# make lint    rustfmt, clippy and mago
# make install build for the PHP on PATH, and copy the extension into its extension folder

.PHONY: demo test bench lint format build install clean

TOOLS := $(CURDIR)/.toolchain/bin
WITH_PHP := PHP="$(TOOLS)/php" PHP_CONFIG="$(TOOLS)/php-config"

test: build vendor/autoload.php
	@echo '==> Running the Rust tests'
	cargo test --locked --no-default-features
	@echo '==> Running the PHP tests'
	scripts/php vendor/bin/phpunit

build: .toolchain/bin/php
	@$(WITH_PHP) scripts/build build/skillet.so

.toolchain/bin/php:
	@scripts/setup-php

vendor/autoload.php: composer.json | .toolchain/bin/php
	@scripts/setup-libraries
