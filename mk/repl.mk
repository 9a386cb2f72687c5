libcli_la_SOURCES += \
	src/cli/repl/actions.c \
	src/cli/repl/checkpoints.c src/cli/repl/checkpoints.h \
	src/cli/repl/columns.c \
	src/cli/repl/complete.c \
	src/cli/repl/document.c src/cli/repl/document.h \
	src/cli/repl/editing.c \
	src/cli/repl/edition.c src/cli/repl/edition.h \
	src/cli/repl/files.c \
	src/cli/repl/follow.c \
	src/cli/repl/history.c \
	src/cli/repl/motion.c \
	src/cli/repl/parts.h \
	src/cli/repl/queues.c \
	src/cli/repl/script.c src/cli/repl/script.h \
	src/cli/repl/session.c src/cli/repl/session.h \
	src/cli/repl/timeline.c src/cli/repl/timeline.h \
	src/cli/repl/values.c \
	src/cli/repl/why.c
imitak_SOURCES += src/cli/repl.c src/cli/repl/terminal.c src/cli/repl/terminal.h
