PHP_ARG_ENABLE([skillet], [whether to enable Skillet],
  [AS_HELP_STRING([--enable-skillet], [Enable Skillet, which needs Rust and libclang])], [yes])

if test "$PHP_SKILLET" != "no"; then
  AC_PATH_PROG([CARGO], [cargo], [no])
  if test "$CARGO" = "no"; then
    AC_MSG_ERROR([Skillet is built with Rust 1.95 or later, and cargo is not on PATH. Install it from https://rustup.rs.])
  fi

  dnl There is no C to compile, so the module is listed by hand, and Makefile.frag has Cargo make it.
  PHP_MODULES="$PHP_MODULES \$(phplibdir)/skillet.so"
  PHP_SUBST([PHP_CONFIG])
  PHP_ADD_MAKEFILE_FRAGMENT([$abs_srcdir/Makefile.frag], [$abs_srcdir], [$abs_builddir])
fi
