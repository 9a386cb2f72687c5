libengine_la_SOURCES += \
	runtime/clock.c runtime/clock.h \
	runtime/ir.h \
	runtime/ring.c runtime/ring.h \
	runtime/routine.h \
	runtime/run.h
