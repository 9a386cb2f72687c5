libengine_la_SOURCES += \
	runtime/random.c runtime/random.h
libengine_la_SOURCES += \
	stdlib/builtin.c stdlib/builtin.h \
	stdlib/delay.c \
	stdlib/dialogue.c \
	stdlib/elementary.c \
	stdlib/excel.c \
	stdlib/family.c stdlib/family.h \
	stdlib/graphical.c \
	stdlib/matrix.c stdlib/matrix.h \
	stdlib/queue.c stdlib/queue.h \
	stdlib/sheet/delimited.c \
	stdlib/sheet/figure.c stdlib/sheet/figure.h \
	stdlib/sheet/open.c \
	stdlib/sheet/package.c stdlib/sheet/package.h \
	stdlib/sheet/query.c stdlib/sheet/query.h \
	stdlib/sheet/readers.h \
	stdlib/sheet/series.c \
	stdlib/sheet/sheet.c stdlib/sheet/sheet.h \
	stdlib/sheet/xlsx.c \
	stdlib/stochastic.c \
	stdlib/switching.c \
	stdlib/table.c \
	stdlib/time.c \
	stdlib/vector.c

dist_pkgdata_DATA += \
	stdlib/control.imt \
	stdlib/delays.imt \
	stdlib/erlang.imt \
	stdlib/finance.imt \
	stdlib/forecast.imt
