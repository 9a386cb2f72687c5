ACLOCAL_AMFLAGS = -I m4

# Every evaluator must give the same bits, so no multiplication is fused with an addition.
AM_CFLAGS = -std=c11 -Wall -Wextra $(CLANG_CFLAGS) -ffp-contract=off -fno-math-errno -fopenmp-simd -fvisibility=hidden
AM_CPPFLAGS = -D_GNU_SOURCE $(CORE_CFLAGS) $(XLSXWRITER_CFLAGS) $(READLINE_CFLAGS) $(CHECK_CFLAGS)

# The program and the library find their files relative to themselves, so that an installation can be moved.
FOLDER_FLAGS = -DBINDIR='"$(bindir)"' \
	-DBINDIR_TO_PKGDATADIR="\"$$(realpath -m --relative-to='$(bindir)' '$(pkgdatadir)')\"" \
	-DBINDIR_TO_LOCALEDIR="\"$$(realpath -m --relative-to='$(bindir)' '$(localedir)')\"" \
	-DLIBDIR_TO_PKGDATADIR="\"$$(realpath -m --relative-to='$(libdir)' '$(pkgdatadir)')\"" \
	-DLIBDIR_TO_LOCALEDIR="\"$$(realpath -m --relative-to='$(libdir)' '$(localedir)')\""

# libengine is all that compiles and runs a model. libtools holds reports and studies.
noinst_LTLIBRARIES = libengine.la libtools.la
libengine_la_SOURCES =
libengine_la_LIBADD = $(CORE_LIBS)
libtools_la_SOURCES =
libtools_la_LIBADD = $(XLSXWRITER_LIBS)

bin_PROGRAMS =
noinst_PROGRAMS =
imitak_SOURCES =
imitak_LDADD = libcli.la libtools.la libengine.la $(READLINE_LIBS)

check_LTLIBRARIES = tests/unit/libsupport.la
tests_unit_libsupport_la_SOURCES = tests/unit/main.c tests/unit/suite.h
LDADD = tests/unit/libsupport.la libcli.la libtools.la libengine.la $(CHECK_LIBS)
check_PROGRAMS =
TESTS = $(check_PROGRAMS)

BUILT_SOURCES =
CLEANFILES =
CLEAN_FOLDERS =
EXTRA_DIST =
noinst_DATA =
INSTALL_STEPS =
UNINSTALL_STEPS =

# The library of macros.
dist_pkgdata_DATA =

include mk/compile.mk
include mk/grammar.mk
include mk/runtime.mk
include mk/stdlib.mk
include mk/data.mk
include mk/scheme.mk
include mk/report.mk
include mk/cli.mk
include mk/study.mk
include mk/repl.mk
include mk/po.mk
include mk/release.mk
include mk/tests.mk

install-data-local: $(INSTALL_STEPS)
uninstall-local: $(UNINSTALL_STEPS)
clean-local:
	rm -rf $(CLEAN_FOLDERS)
