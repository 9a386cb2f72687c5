libengine_la_SOURCES += \
	runtime/random.c runtime/random.h
libengine_la_SOURCES += \
	stdlib/builtin.c stdlib/builtin.h \
	stdlib/delay.c \
	stdlib/dialogue.c \
	stdlib/elementary.c \
	stdlib/family.c stdlib/family.h \
	stdlib/graphical.c \
	stdlib/matrix.c stdlib/matrix.h \
	stdlib/queue.c \
	stdlib/stochastic.c \
	stdlib/switching.c \
	stdlib/table.c \
	stdlib/time.c \
	stdlib/vector.c
