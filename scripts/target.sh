# Sourced after common.sh by the scripts that serve the user's own PHP: $PHP, or else the one on PATH.
export PHP PHP_CONFIG
have "${PHP:-php}" || fail "There is no ${PHP:-php on PATH}. Skillet needs PHP 8.2 to 8.5."
PHP=$(command -v "${PHP:-php}")
minor=$("$PHP" -n -r 'echo PHP_MAJOR_VERSION, ".", PHP_MINOR_VERSION;')
[[ $minor = 8.[2-5] ]] || fail "Skillet needs PHP 8.2 to 8.5, and $PHP is PHP $minor."

version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml)
tag=v$version

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

asset_php() { "$PHP" -n -d display_errors=stderr scripts/asset.php "$@"; }
asset=$(asset_php name "$tag")

find_headers() {
    PHP_CONFIG=$(command -v "${PHP_CONFIG:-php-config$minor}" || command -v "${PHP_CONFIG:-php-config}") &&
        [[ $("$PHP_CONFIG" --version) = "$minor".* ]] ||
        fail "The headers of PHP $minor are missing: no php-config of that version is on PATH." \
            "  Debian, Ubuntu: apt-get install php$minor-dev" '  Fedora: dnf install php-devel' '  Elsewhere: set PHP_CONFIG=/path/to/php-config'
}

# loads LIBRARY: whether this PHP starts with it, and finds this version of Skillet in it.
loads() {
    "$PHP" -n -d display_errors=stderr -d "extension=\"$1\"" -r 'exit((int) (phpversion("skillet") !== $argv[1]));' "$version"
}
