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
libengine_la_SOURCES += \
	src/compile/back/assemble.c src/compile/back/assemble.h \
	src/compile/back/demand.h \
	src/compile/back/digraph.c src/compile/back/digraph.h \
	src/compile/back/emit.c src/compile/back/emit.h \
	src/compile/back/layout.c src/compile/back/layout.h \
	src/compile/back/loops.c src/compile/back/loops.h \
	src/compile/back/part.c src/compile/back/part.h \
	src/compile/back/schedule.c src/compile/back/schedule.h \
	src/compile/back/start.c src/compile/back/start.h \
	src/compile/back/writers.c src/compile/back/writers.h
libengine_la_SOURCES += \
	src/compile/compile.c src/compile/compile.h \
	src/compile/front.h \
	src/compile/probe.c src/compile/probe.h \
	src/compile/front/call.c src/compile/front/call.h \
	src/compile/front/clause.c \
	src/compile/front/constant.c src/compile/front/constant.h \
	src/compile/front/declare.c src/compile/front/declare.h \
	src/compile/front/define.c src/compile/front/define.h \
	src/compile/front/expression.c src/compile/front/expression.h \
	src/compile/front/macro.c src/compile/front/macro.h \
	src/compile/front/outputs.c src/compile/front/outputs.h \
	src/compile/front/quantities.c src/compile/front/quantities.h \
	src/compile/front/read.c src/compile/front/read.h \
	src/compile/front/review.c src/compile/front/review.h \
	src/compile/front/scope.c src/compile/front/scope.h \
	src/compile/front/shape.c src/compile/front/shape.h \
	src/compile/front/signature.c src/compile/front/signature.h \
	src/compile/front/subscript.c src/compile/front/subscript.h
