# libcli is what imitak and imitak-mpi share.
noinst_LTLIBRARIES += libcli.la
libcli_la_SOURCES = \
	src/cli/commands.h \
	src/cli/dialogue.c src/cli/dialogue.h \
	src/cli/folders.c src/cli/folders.h \
	src/cli/help.c src/cli/help.h \
	src/cli/interrupt.c src/cli/interrupt.h \
	src/cli/job.c src/cli/job.h \
	src/cli/option_rows.c \
	src/cli/options.c src/cli/options.h \
	src/cli/progress.c src/cli/progress.h \
	src/cli/results.c src/cli/results.h \
	src/cli/usage.c src/cli/usage.h
libcli_la_CPPFLAGS = $(AM_CPPFLAGS) $(FOLDER_FLAGS)

bin_PROGRAMS += imitak
imitak_SOURCES += \
	src/cli/check.c \
	src/cli/main.c \
	src/cli/run.c

# In the build tree the program finds its library and its messages in this folder.
noinst_DATA += share/imitak
share/imitak:
	$(AM_V_GEN)$(MKDIR_P) share && ln -sfnr $(srcdir)/stdlib $@
CLEAN_FOLDERS += share

check_PROGRAMS += tests/unit/dialogue
