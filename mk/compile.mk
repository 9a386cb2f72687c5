libengine_la_SOURCES += \
	runtime/base/arena.c runtime/base/arena.h \
	runtime/base/bounds.h \
	runtime/base/diagnostics.c runtime/base/diagnostics.h \
	runtime/base/hash.h \
	runtime/base/i18n.h \
	runtime/base/map.c runtime/base/map.h \
	runtime/base/memory.c runtime/base/memory.h \
	runtime/base/number.c runtime/base/number.h \
	runtime/base/source.c runtime/base/source.h \
	runtime/base/text.c runtime/base/text.h \
	runtime/expansion.c runtime/expansion.h \
	runtime/frame.c runtime/frame.h \
	runtime/model.h \
	runtime/system.c runtime/system.h \
	runtime/term.c runtime/term.h \
	src/compile/quantity.c src/compile/quantity.h
