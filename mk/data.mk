libtools_la_SOURCES += src/report/export.h src/report/diagram.h
