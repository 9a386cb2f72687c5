libengine_la_SOURCES += \
	runtime/scheme/layout.c runtime/scheme/layout.h \
	runtime/scheme/scheme.h \
	runtime/scheme/summary.h \
	src/compile/scheme/draft.h \
	src/compile/scheme/clauses.c \
	src/compile/scheme/exits.c \
	src/compile/scheme/links.c \
	src/compile/scheme/names.c \
	src/compile/scheme/nodes.c \
	src/compile/scheme/scheme.c \
	src/compile/scheme/sways.c \
	src/compile/scheme/wiring.c \
	stdlib/signals.h
libtools_la_SOURCES += \
	src/report/structure.h \
	src/report/trace.h
