AM_YFLAGS = -d -Wall -Wno-yacc
BUILT_SOURCES += grammar/parser.h

# The sources that include the parser's header cannot be compiled before it is made.
reader_objects = grammar/cards.lo grammar/lines.lo grammar/mistakes.lo grammar/nodes.lo grammar/parse.lo \
	grammar/scanner.lo grammar/shape.lo grammar/statement.lo
$(reader_objects): grammar/parser.h

libengine_la_SOURCES += \
	grammar/blocks.c \
	grammar/cards.c \
	grammar/keywords.c grammar/keywords.h \
	grammar/lines.c \
	grammar/mistakes.c \
	grammar/nodes.c grammar/nodes.h \
	grammar/operators.h \
	grammar/parse.c grammar/parse.h \
	grammar/parser.y \
	grammar/print.h grammar/print_body.c grammar/print_expr.c grammar/print_lines.c grammar/printer.h \
	grammar/reader.c grammar/reader.h \
	grammar/scanner.l \
	grammar/shape.c \
	grammar/statement.c \
	grammar/tree.h

libengine_la_SOURCES += \
	src/compile/program.c src/compile/program.h \
	src/compile/program_changes.c \
	src/compile/program_files.c \
	src/compile/program_parts.h \
	src/compile/program_plan.c \
	src/compile/program_runs.c \
	src/compile/program_untyped.c

libtools_la_SOURCES += \
	src/compile/convert/canonical.c \
	src/compile/convert/convert.c src/compile/convert/convert.h \
	src/compile/convert/respell.c \
	src/compile/convert/rewrite.c src/compile/convert/rewrite.h
imitak_SOURCES += src/cli/convert.c

check_PROGRAMS += tests/unit/grammar tests/unit/program
