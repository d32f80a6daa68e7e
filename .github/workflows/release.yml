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
  source:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag is the one that installers look under
        run: grep -Fx "version = \"${TAG#v}\"" Cargo.toml && test "$TAG" = "v${TAG#v}"
      - run: |
          scripts/package-extension "php_skillet-$TAG-src.tgz"
          gh release upload --clobber "$TAG" "php_skillet-$TAG-src.tgz"

  linux:
    needs: source
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        php: ["8.2", "8.3", "8.4", "8.5"]
        variant: [cli, zts]
        libc: [glibc, musl]
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    steps:
      - uses: actions/checkout@v4
      - name: Build in a container, and try in another
        run: >
          docker build --file .github/release.Dockerfile --output dist
          --build-arg PHP=${{ matrix.php }} --build-arg VARIANT=${{ matrix.variant }} --build-arg LIBC=${{ matrix.libc }} .
      # The checksum goes first, since an asset without one counts as damaged.
      - run: gh release upload --clobber "$TAG" dist/*.sha256 && gh release upload --clobber "$TAG" dist/*.zip

  macos:
    needs: source
    runs-on: macos-15
    strategy:
      fail-fast: false
      matrix:
        php: ["8.2", "8.3", "8.4", "8.5"]
        threads: [nts, zts]
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
      - uses: shivammathur/setup-php@v2
        env:
          phpts: ${{ matrix.threads }}
        with:
          php-version: ${{ matrix.php }}
          coverage: none
      - name: Build and try
        run: |
          make dist
          make install RELEASES=dist
          php tests/System/exercise.php
      - run: gh release upload --clobber "$TAG" dist/*.sha256 && gh release upload --clobber "$TAG" dist/*.zip
