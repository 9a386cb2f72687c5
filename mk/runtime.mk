libengine_la_SOURCES += \
	runtime/agenda.c runtime/agenda.h \
	runtime/clock.c runtime/clock.h \
	runtime/fault.c runtime/fault.h \
	runtime/ir.c runtime/ir.h \
	runtime/journal.c runtime/journal.h \
	runtime/replay.c runtime/replay.h \
	runtime/ring.c runtime/ring.h \
	runtime/routine.h \
	runtime/run.c runtime/run.h \
	runtime/start.c runtime/start.h \
	runtime/evaluate/bytecode.c runtime/evaluate/bytecode.h \
	runtime/evaluate/call.c runtime/evaluate/call.h \
	runtime/evaluate/emit.c runtime/evaluate/emit.h \
	runtime/evaluate/flags.h \
	runtime/evaluate/kernels.c runtime/evaluate/kernels.h \
	runtime/evaluate/loop.c runtime/evaluate/loop.h \
	runtime/evaluate/native.c runtime/evaluate/native.h \
	runtime/evaluate/tracer.c runtime/evaluate/tracer.h \
	runtime/evaluate/x86.c runtime/evaluate/x86.h \
	src/compile/optimise.c src/compile/optimise.h \
	src/compile/optimise/straight.c src/compile/optimise/straight.h

check_PROGRAMS += tests/unit/clock tests/unit/evaluate tests/unit/ring tests/unit/run
