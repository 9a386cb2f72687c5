libtools_la_SOURCES += \
	src/report/chart.h \
	src/report/escape.h \
	src/report/file.h \
	src/report/output.h \
	src/report/plot.h \
	src/report/report.h \
	src/report/section.h \
	src/report/series.h \
	src/report/table.h \
	src/report/writer.h
