libengine_la_SOURCES += \
	runtime/random.c runtime/random.h
