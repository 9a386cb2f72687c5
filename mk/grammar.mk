libengine_la_SOURCES += \
	grammar/keywords.c grammar/keywords.h \
	grammar/parse.h \
	grammar/tree.h
