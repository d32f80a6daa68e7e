# It depends on the sources, so that `sudo make install` finds it up to date and needs no cargo.
$(phplibdir)/skillet.so: Makefile $(srcdir)/../Cargo.lock $(shell find "$(srcdir)/../src" -name '*.rs')
	PHP="$(PHP_EXECUTABLE)" PHP_CONFIG="$(PHP_CONFIG)" bash "$(srcdir)/../scripts/build" "$@"
	touch "$@"
