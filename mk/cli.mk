# libcli is what imitak and imitak-mpi share.
noinst_LTLIBRARIES += libcli.la
libcli_la_SOURCES = \
	src/cli/commands.h \
	src/cli/dialogue.h \
	src/cli/folders.h \
	src/cli/interrupt.h \
	src/cli/job.h \
	src/cli/options.h \
	src/cli/progress.h
