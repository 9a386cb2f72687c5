libengine_la_SOURCES += \
	runtime/scheme/calendar.c runtime/scheme/calendar.h \
	runtime/scheme/channel.c runtime/scheme/channel.h \
	runtime/scheme/clause.c runtime/scheme/clause.h \
	runtime/scheme/control.c runtime/scheme/control.h \
	runtime/scheme/ending.c \
	runtime/scheme/failure.c runtime/scheme/failure.h \
	runtime/scheme/heap.c runtime/scheme/heap.h \
	runtime/scheme/layout.c runtime/scheme/layout.h \
	runtime/scheme/line.c runtime/scheme/line.h \
	runtime/scheme/queue.c runtime/scheme/queue.h \
	runtime/scheme/resource.c runtime/scheme/resource.h \
	runtime/scheme/scheme.c runtime/scheme/scheme.h \
	runtime/scheme/spring.c runtime/scheme/spring.h \
	runtime/scheme/state.c runtime/scheme/state.h \
	runtime/scheme/summary.c runtime/scheme/summary.h \
	runtime/scheme/tally.h \
	runtime/scheme/transfer.c runtime/scheme/transfer.h \
	runtime/scheme/view.c runtime/scheme/view.h \
	runtime/scheme/watch.c runtime/scheme/watch.h \
	src/compile/scheme/draft.h \
	src/compile/scheme/clauses.c \
	src/compile/scheme/exits.c \
	src/compile/scheme/links.c \
	src/compile/scheme/names.c \
	src/compile/scheme/nodes.c \
	src/compile/scheme/scheme.c \
	src/compile/scheme/sways.c \
	src/compile/scheme/wiring.c \
	stdlib/signals.c stdlib/signals.h
libtools_la_SOURCES += \
	src/report/structure.c src/report/structure.h \
	src/report/structure_json.c \
	src/report/trace.c src/report/trace.h
imitak_SOURCES += src/cli/scheme.c
