libtools_la_SOURCES += \
	src/report/canvas.c src/report/canvas.h \
	src/report/capture.c src/report/capture.h \
	src/report/chart.c src/report/chart.h \
	src/report/compare.c src/report/compare.h \
	src/report/csv.c \
	src/report/diagram.c src/report/diagram.h \
	src/report/escape.c src/report/escape.h \
	src/report/export.c src/report/export.h \
	src/report/figure.c src/report/figure.h \
	src/report/figure_curves.c \
	src/report/figure_gantt.c \
	src/report/file.c src/report/file.h \
	src/report/gantt.c src/report/gantt.h \
	src/report/graphs.c src/report/graphs.h \
	src/report/graphviz.c src/report/graphviz.h \
	src/report/html.c src/report/html.h \
	src/report/json.c \
	src/report/measures.c src/report/measures.h \
	src/report/output.c src/report/output.h \
	src/report/page.c \
	src/report/page_assets.c src/report/page_assets.h \
	src/report/plain.c \
	src/report/plot.c src/report/plot.h \
	src/report/report.c src/report/report.h \
	src/report/request.c src/report/request.h \
	src/report/ruler.c src/report/ruler.h \
	src/report/section.c src/report/section.h \
	src/report/series.c src/report/series.h \
	src/report/sheet.c src/report/sheet.h \
	src/report/sheet_charts.c \
	src/report/sketch.h \
	src/report/sketch_couplings.c \
	src/report/sketch_dot.c \
	src/report/sketch_equations.c \
	src/report/sketch_scheme.c \
	src/report/svg.c \
	src/report/table.c src/report/table.h \
	src/report/workbook.c \
	src/report/writer.h

imitak_SOURCES += src/cli/diagram.c

check_PROGRAMS += tests/unit/escape tests/unit/series
tests_unit_escape_SOURCES = tests/unit/escape.c
tests_unit_series_SOURCES = tests/unit/series.c
