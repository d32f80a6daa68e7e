name: tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        php: ["8.2", "8.3", "8.4", "8.5"]
        threads: [nts]
        include:
          - { php: "8.5", threads: zts }
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
      - uses: shivammathur/setup-php@v2
        env:
          phpts: ${{ matrix.threads }}
        with:
          php-version: ${{ matrix.php }}
          extensions: mbstring, pcntl, pdo_sqlite, posix
          coverage: none

      - name: Install the extension and use all of it
        run: |
          make install RELEASES=none CARGO_TARGET_DIR="$PWD/target"
          php tests/System/exercise.php

      # The package and PHPUnit need PHP 8.3.
      - name: Add the real laravel/ai, in place of its stand-ins
        if: matrix.php != '8.2'
        run: |
          composer require --dev --no-interaction 'laravel/ai:^1.2' ||
            echo '::warning::laravel/ai does not install on this PHP, so the tests use its stand-ins.'
      - name: Test
        if: matrix.php != '8.2'
        run: |
          # Ubuntu keeps user namespaces, which the scripts' sandbox needs, from ordinary programs.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          make test

  lint:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          components: clippy, rustfmt
      - uses: shivammathur/setup-php@v2
        with:
          php-version: "8.5"
          coverage: none
      - run: make lint
