# Each runner finds its own cases, and like each unit test ends with a line of counts.
TEST_EXTENSIONS = .py
PY_LOG_COMPILER = $(PYTHON)
AM_TESTS_ENVIRONMENT = export IMITAK='$(abs_builddir)/imitak' PYTHONDONTWRITEBYTECODE=1 \
	CC='$(CC)' CFLAGS='$(CFLAGS)' LDFLAGS='$(LDFLAGS)';
TEST_RUNNERS = tests/run-cli.py tests/run-models.py tests/run-manual.py
TESTS += $(TEST_RUNNERS)
EXTRA_DIST += $(TEST_RUNNERS) tests/harness.py tests/totals.awk tests/cli tests/fuzz tests/models

# After "make check": its failures, its skipped cases, and the sum of its counts.
.PHONY: check-totals
check-totals:
	@$(AWK) -f $(srcdir)/tests/totals.awk $(TEST_LOGS)

check_PROGRAMS += tests/unit/library
tests_unit_library_LDADD = tests/unit/libsupport.la libimitak.la $(CHECK_LIBS)

# This builds twice more, from the tarball and from a clone, so it is not part of "make check".
.PHONY: check-install
EXTRA_DIST += tests/run-install.py
check-install: dist
	$(PYTHON) -B $(srcdir)/tests/run-install.py $(distdir).tar.gz

# clang-tidy, on every C file that we wrote or on those in TIDY_FILES.
.PHONY: tidy
TIDY_FILES = $$(git ls-files '*.c')
tidy: $(BUILT_SOURCES)
	cd $(srcdir) && printf '%s\n' $(TIDY_FILES) | xargs -P "$$(nproc)" -I{} clang-tidy --quiet {} -- -std=c11 \
	  $(DEFS) -I. -I$(abs_builddir) -Isrc/library $(AM_CPPFLAGS) $(MPI_CFLAGS) $(FOLDER_FLAGS)
