# make demo     build what is missing and run the example app (SKILLS=path for your own folder)
# make test     the Rust and PHP tests
# make install  install and enable the extension for the PHP on PATH: prebuilt (RELEASES=url-or-folder), else from source
# make dist     this platform's release asset and its checksum, in dist/
# make bench    the benchmark (SKILLS=path for your own folder)
# make system   the slow tests: installs, PHP-FPM and valgrind (Debian)
# make lint     rustfmt, clippy and mago; make format mends what it can

.PHONY: demo test install dist bench system lint format build clean

TOOLS := $(CURDIR)/.toolchain/bin
WITH_PHP := PHP="$(TOOLS)/php" PHP_CONFIG="$(TOOLS)/php-config"
MAGO := "$(TOOLS)/mago"
SKILLS_FOLDER = $(if $(SKILLS),"$$(scripts/absolute-path "$$SKILLS")")

demo: build vendor/autoload.php
	@scripts/php examples/artisan demo $(SKILLS_FOLDER)

test: build vendor/autoload.php
	@echo '==> Running the Rust tests'
	cargo test --locked --no-default-features
	@scripts/setup-sandbox
	@echo '==> Running the PHP tests'
	scripts/php vendor/bin/phpunit --display-skipped

install: export CALLER := $(PWD)
install:
	@bash scripts/install

dist:
	@bash scripts/dist

bench: build build/floor vendor/autoload.php
	@scripts/setup-sandbox
	@scripts/bench $(SKILLS_FOLDER)

system: build vendor/autoload.php
	@scripts/setup-servers
	@scripts/setup-mcp
	@scripts/setup-packers
	@echo '==> Running the system tests'
	scripts/php vendor/bin/phpunit --testsuite system

lint: .toolchain/bin/mago vendor/autoload.php
	cargo fmt --check
	$(WITH_PHP) cargo clippy --locked --all-targets -- -D warnings
	$(MAGO) format --check
	$(MAGO) lint --minimum-fail-level=note
	$(MAGO) analyze laravel --minimum-fail-level=note

format: .toolchain/bin/mago
	cargo fmt
	$(MAGO) format

build: .toolchain/bin/php
	@$(WITH_PHP) scripts/build build/skillet.so

clean:
	rm -rf .toolchain .phpunit.cache build dist target vendor composer.lock

build/floor: benches/floor.c
	@mkdir -p build
	cc -O2 $< -o $@

.toolchain/bin/php:
	@scripts/setup-php

.toolchain/bin/mago:
	@scripts/setup-mago

vendor/autoload.php: composer.json | .toolchain/bin/php
	@scripts/setup-libraries
