libengine_la_SOURCES += \
	runtime/scheme/layout.c runtime/scheme/layout.h \
	runtime/scheme/scheme.h \
	runtime/scheme/summary.h \
	stdlib/signals.h
libtools_la_SOURCES += \
	src/report/structure.h \
	src/report/trace.h
