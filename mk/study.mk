libengine_la_SOURCES += \
	runtime/evaluate/block.c runtime/evaluate/block.h \
	runtime/evaluate/block_kernel.c \
	runtime/evaluate/block_lanes.c \
	runtime/evaluate/block_parts.h \
	runtime/evaluate/block_plan.c \
	runtime/evaluate/block_unroll.c
