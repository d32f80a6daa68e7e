name: release

on:
  release:
    types: [published]

permissions:
  contents: write

env:
  GH_TOKEN: ${{ github.token }}
  TAG: ${{ github.event.release.tag_name }}

jobs:
  prebuilt:
    runs-on: ${{ matrix.platform.runner }}
    strategy:
      fail-fast: false
      matrix:
        php: ["8.2", "8.3", "8.4", "8.5"]
        threads: [nts, zts]
        # An older Ubuntu links against an older glibc, so the builds load on Debian 12 too.
        platform:
          - { runner: ubuntu-22.04, name: x86_64-linux-glibc }
          - { runner: ubuntu-22.04-arm, name: arm64-linux-glibc }
          - { runner: macos-15, name: arm64-darwin-bsdlibc }
    env:
      ASSET: php_skillet-${{ github.event.release.tag_name }}_php${{ matrix.php }}-${{ matrix.platform.name }}-${{ matrix.threads }}.zip
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
      - uses: shivammathur/setup-php@v2
        env:
          phpts: ${{ matrix.threads }}
        with:
          php-version: ${{ matrix.php }}
          coverage: none
      - name: Build, try and upload
        run: |
          PHP=php PHP_CONFIG=php-config scripts/build build/skillet.so
          php -d "extension=$PWD/build/skillet.so" tests/System/exercise.php
          zip -j "$ASSET" build/skillet.so
          gh release upload --clobber "$TAG" "$ASSET"

  source:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: |
          scripts/package-extension "php_skillet-$TAG-src.tgz"
          gh release upload --clobber "$TAG" "php_skillet-$TAG-src.tgz"
