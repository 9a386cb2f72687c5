# Each runner finds its own cases, and like each unit test ends with a line of counts.
TEST_EXTENSIONS = .py
PY_LOG_COMPILER = $(PYTHON)
AM_TESTS_ENVIRONMENT = export IMITAK='$(abs_builddir)/imitak' PYTHONDONTWRITEBYTECODE=1 \
	CC='$(CC)' CFLAGS='$(CFLAGS)' LDFLAGS='$(LDFLAGS)';
TEST_RUNNERS = tests/run-cli.py tests/run-models.py tests/run-manual.py
TESTS += $(TEST_RUNNERS)
EXTRA_DIST += $(TEST_RUNNERS) tests/harness.py tests/totals.awk tests/cli tests/models

# After "make check": its failures, its skipped cases, and the sum of its counts.
.PHONY: check-totals
check-totals:
	@$(AWK) -f $(srcdir)/tests/totals.awk $(TEST_LOGS)
