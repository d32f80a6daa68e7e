# Builds one Linux asset, then installs and exercises it in an official PHP image that has no Rust.
#   docker build -f .github/release.Dockerfile --build-arg PHP=8.4 --build-arg VARIANT=cli --build-arg LIBC=glibc --output dist .
ARG PHP=8.4
# cli, or zts for a thread-safe PHP.
ARG VARIANT=cli
ARG LIBC=glibc

FROM php:${PHP}-${VARIANT} AS php-glibc

FROM php:${PHP}-${VARIANT}-alpine AS php-musl
RUN apk add --no-cache bash libgcc

FROM rust:1.95 AS rust-glibc
FROM rust:1.95-alpine AS rust-musl
FROM rust-${LIBC} AS toolchain

# An asset loads on the glibc that it was linked against and any later one. This is 2.28, for which PHP has no image.
FROM almalinux:8 AS builder-glibc
ARG VARIANT
RUN dnf install -y clang clang-devel diffutils findutils gcc make pkgconf-pkg-config tar xz zlib-devel
COPY --from=php-glibc /usr/src/php.tar.xz /usr/src/
WORKDIR /usr/src/php
RUN tar -xf ../php.tar.xz --strip-components=1 \
    && ./configure --disable-all --disable-cgi --disable-phpdbg --enable-phar --with-zlib \
        $([ "$VARIANT" != zts ] || echo --enable-zts --disable-zend-signals) \
    && make -j"$(nproc)" && make install

FROM php-musl AS builder-musl
RUN apk add --no-cache clang clang-dev gcc make musl-dev

FROM builder-${LIBC} AS build
COPY --from=toolchain /usr/local/cargo /usr/local/cargo
COPY --from=toolchain /usr/local/rustup /usr/local/rustup
ENV CARGO_HOME=/usr/local/cargo RUSTUP_HOME=/usr/local/rustup PATH=/usr/local/cargo/bin:$PATH
COPY . /skillet
RUN make -C /skillet dist

FROM php-${LIBC} AS tried
COPY . /skillet
COPY --from=build /skillet/dist /dist
RUN RELEASES=/dist bash /skillet/scripts/install && php /skillet/tests/System/exercise.php

FROM scratch
COPY --from=tried /dist /
