ACLOCAL_AMFLAGS = -I m4

# Every evaluator must give the same bits, so no multiplication is fused with an addition.
AM_CFLAGS = -std=c11 -Wall -Wextra $(CLANG_CFLAGS) -ffp-contract=off -fno-math-errno -fopenmp-simd -fvisibility=hidden
AM_CPPFLAGS = -D_GNU_SOURCE $(CORE_CFLAGS) $(XLSXWRITER_CFLAGS) $(NLOPT_CFLAGS) $(READLINE_CFLAGS) $(CHECK_CFLAGS)

# The program and the library find their files relative to themselves, so that an installation can be moved.
FOLDER_FLAGS = -DBINDIR='"$(bindir)"' \
	-DBINDIR_TO_PKGDATADIR="\"$$(realpath -m --relative-to='$(bindir)' '$(pkgdatadir)')\"" \
	-DBINDIR_TO_LOCALEDIR="\"$$(realpath -m --relative-to='$(bindir)' '$(localedir)')\"" \
	-DBINDIR_TO_DOCDIR="\"$$(realpath -m --relative-to='$(bindir)' '$(docdir)')\"" \
	-DLIBDIR_TO_PKGDATADIR="\"$$(realpath -m --relative-to='$(libdir)' '$(pkgdatadir)')\"" \
	-DLIBDIR_TO_LOCALEDIR="\"$$(realpath -m --relative-to='$(libdir)' '$(localedir)')\""

# libengine compiles, analyses and runs a model. libtools holds commands, sessions, reports, studies and conversion, and
# libcli is what the programs share. Their files are listed at the end.
noinst_LTLIBRARIES = libengine.la libtools.la libcli.la
libengine_la_LIBADD = $(CORE_LIBS)
libtools_la_LIBADD = $(XLSXWRITER_LIBS) $(NLOPT_LIBS)
libcli_la_CPPFLAGS = $(AM_CPPFLAGS) $(FOLDER_FLAGS)
ALL_LIBS = libcli.la libtools.la libengine.la

bin_PROGRAMS = imitak
imitak_LDADD = $(ALL_LIBS) $(READLINE_LIBS)

if HAVE_MPI
bin_PROGRAMS += imitak-mpi
imitak_mpi_SOURCES = src/cli/mpi.c
imitak_mpi_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CFLAGS)
imitak_mpi_LDADD = $(ALL_LIBS) $(MPI_LIBS)
endif

SERVE_FLAGS = $(SERVE_CFLAGS) -DCODEMIRROR_DIR='"$(codemirrordir)"'
if HAVE_SERVE
bin_PROGRAMS += imitak-serve
imitak_serve_CPPFLAGS = $(AM_CPPFLAGS) $(SERVE_FLAGS)
imitak_serve_LDADD = $(ALL_LIBS) $(SERVE_LIBS)
endif

# The sources that include the parser's header cannot be compiled before it is made.
AM_YFLAGS = -d -Wall -Wno-yacc
BUILT_SOURCES = grammar/parser.h grammar/exchange/parser.h
reader_objects = grammar/cards.lo grammar/lines.lo grammar/mistakes.lo grammar/nodes.lo grammar/parse.lo \
	grammar/scanner.lo grammar/statement.lo grammar/token_rewrite.lo
$(reader_objects): grammar/parser.h
grammar/exchange/equation.lo grammar/exchange/scanner.lo: grammar/exchange/parser.h

# The page's style sheet and scripts become arrays of characters, without the lines that are only comments.
PAGE_JS = src/report/format/page.js src/report/format/page_boxes.js src/report/format/page_diagram.js \
	src/report/format/page_gantt.js src/report/format/page_graph.js src/report/format/page_table.js \
	src/report/format/page_start.js
PAGE_ASSETS = src/report/format/page.css $(PAGE_JS)
nodist_libtools_la_SOURCES = page_assets.c
page_assets.c: $(PAGE_ASSETS) Makefile
	$(AM_V_GEN)embed() { \
	  echo "const char $$1[] = {" && shift && \
	  (cd $(srcdir) && sed -e '/^ *\/\//d' -e '/^ *\/\*.*\*\/$$/d' "$$@") | \
	    od -A n -v -t o1 | sed "s/[0-7][0-7]*/'\\\\&',/g" && \
	  echo '0};'; \
	} && \
	{ echo '#include "src/report/format/page_assets.h"' && embed page_style src/report/format/page.css && \
	  embed page_script $(PAGE_JS); \
	} >$@.new && mv $@.new $@

# In the build tree the program finds its library of macros, and its messages, under share/.
dist_pkgdata_DATA = stdlib/control.imt stdlib/delays.imt stdlib/erlang.imt stdlib/finance.imt stdlib/forecast.imt
noinst_DATA = share/imitak
share/imitak:
	$(AM_V_GEN)$(MKDIR_P) share && ln -sfnr $(srcdir)/stdlib $@

# The workbench finds its page, the examples and the grammars for colouring there too.
workbenchdir = $(pkgdatadir)/workbench
dist_workbench_DATA = \
	src/serve/page/analyses.js \
	src/serve/page/choices.js \
	src/serve/page/colouring.js \
	src/serve/page/completion.js \
	src/serve/page/database.js \
	src/serve/page/diagram.js \
	src/serve/page/dialogs.js \
	src/serve/page/dom.js \
	src/serve/page/downloads.js \
	src/serve/page/drafts.js \
	src/serve/page/earlier_runs.js \
	src/serve/page/editor.js \
	src/serve/page/file_menu.js \
	src/serve/page/form.js \
	src/serve/page/help.js \
	src/serve/page/index.html \
	src/serve/page/job_view.js \
	src/serve/page/live_graph.js \
	src/serve/page/live_run.js \
	src/serve/page/main.js \
	src/serve/page/messages.js \
	src/serve/page/model.js \
	src/serve/page/names.js \
	src/serve/page/open_file.js \
	src/serve/page/server.js \
	src/serve/page/settings.js \
	src/serve/page/sliders.js \
	src/serve/page/store.js \
	src/serve/page/tabs.js \
	src/serve/page/text_file.js \
	src/serve/page/why.js \
	src/serve/page/words.js \
	src/serve/page/workbench.css
noinst_DATA += share/workbench share/examples share/textmate
share/workbench:
	$(AM_V_GEN)$(MKDIR_P) share && ln -sfnr $(srcdir)/src/serve/page $@
share/examples:
	$(AM_V_GEN)$(MKDIR_P) share && ln -sfnr $(srcdir)/examples $@
share/textmate:
	$(AM_V_GEN)$(MKDIR_P) share extras && ln -sfn ../extras $@

install-data-local: install-catalogues install-documents install-python
uninstall-local: uninstall-catalogues uninstall-documents uninstall-python
clean-local:
	rm -rf share extras python-package

# What is installed beside the program: the C library, files for man, bash and editors, the manual and the examples.
lib_LTLIBRARIES = libimitak.la
libimitak_la_SOURCES = \
	src/library/context.c src/library/context.h \
	src/library/evaluate.c \
	src/library/experiment.c src/library/experiment.h \
	src/library/interrupt.c \
	src/library/model.c src/library/model.h \
	src/library/public.h \
	src/library/record.c \
	src/library/report.c \
	src/library/run.c src/library/run.h \
	src/library/values.c \
	src/library/variables.c src/library/variables.h
libimitak_la_CPPFLAGS = $(AM_CPPFLAGS) $(FOLDER_FLAGS)
libimitak_la_LIBADD = libtools.la libengine.la
libimitak_la_LDFLAGS = -version-info 2:0:1 -no-undefined -export-symbols-regex '^imitak_'
include_HEADERS = src/library/imitak.h
pkgconfig_DATA = imitak.pc

# The Python package finds the library and the messages under its own lib/ and share/. Those are links in the build tree
# and in an installation, and setup.py puts what they lead to in the wheel.
PYTHON_FILES = \
	python/imitak/__init__.py \
	python/imitak/_cache.py \
	python/imitak/_commands.py \
	python/imitak/_compiled.py \
	python/imitak/_experiment.py \
	python/imitak/_library.py \
	python/imitak/_options.py \
	python/imitak/_scenario.py \
	python/imitak/_series.py \
	python/imitak/_settings.py \
	python/imitak/_source.py \
	python/imitak/_text.py \
	python/imitak/errors.py \
	python/imitak/model.py \
	python/imitak/picture.py \
	python/imitak/py.typed \
	python/imitak/report.py \
	python/imitak/result.py \
	python/imitak/run.py \
	python/imitak/variable.py
SONAME = libimitak.so.1
noinst_DATA += python-package/imitak
python-package/imitak: Makefile
	$(AM_V_GEN)rm -rf $@ && $(MKDIR_P) $@/lib && ln -sr share $@/share && ln -s ../../../.libs/$(SONAME) $@/lib/ && \
	  for file in $(PYTHON_FILES); do ln -sr $(srcdir)/$$file $@/ || exit 1; done

.PHONY: python-package install-python uninstall-python
python-package: $(BUILT_SOURCES)
	$(MAKE) $(AM_MAKEFLAGS) libimitak.la $(noinst_DATA)

installed_package = $(DESTDIR)$(pythondir)/imitak
install-python:
if HAVE_PYTHON
	$(MKDIR_P) '$(installed_package)/lib' '$(installed_package)/share'
	for file in $(PYTHON_FILES); do $(INSTALL_DATA) $(srcdir)/$$file '$(installed_package)' || exit 1; done
	ln -sfn "$$(realpath -m --relative-to='$(installed_package)/lib' '$(DESTDIR)$(libdir)')/$(SONAME)" '$(installed_package)/lib/'
	ln -sfnr '$(DESTDIR)$(localedir)' '$(installed_package)/share/locale'
	@test -n '$(DESTDIR)' || $(PYTHON) -c 'import sys; sys.exit(sys.argv[1] not in sys.path)' '$(pythondir)' || \
	  echo 'To import imitak in $(PYTHON), add $(pythondir) to PYTHONPATH.'
endif

uninstall-python:
if HAVE_PYTHON
	for file in $(PYTHON_FILES); do rm -f '$(installed_package)'/"$${file##*/}"; done
	rm -f '$(installed_package)/lib/$(SONAME)' '$(installed_package)/share/locale' '$(installed_package)'/__pycache__/*.pyc
	-rmdir '$(installed_package)'/* '$(installed_package)'
endif

noinst_PROGRAMS = make-extras
make_extras_SOURCES = \
	src/extras/colouring.c \
	src/extras/completion.c \
	src/extras/extras.h \
	src/extras/main.c \
	src/extras/man_page.c
make_extras_LDADD = $(ALL_LIBS)

bashcompletiondir = $(datadir)/bash-completion/completions
vimsyntaxdir = $(datadir)/vim/vimfiles/syntax
vimdetectdir = $(datadir)/vim/vimfiles/ftdetect
textmatedir = $(pkgdatadir)/textmate

man1_MANS = extras/imitak.1
bashcompletion_DATA = extras/imitak
vimsyntax_DATA = extras/imitak.vim extras/dynamo.vim
dist_vimdetect_DATA = src/extras/ftdetect/imitak.vim
textmate_DATA = extras/imitak.tmLanguage.json extras/dynamo.tmLanguage.json
dist_textmate_DATA = src/extras/package.json

$(man1_MANS) $(bashcompletion_DATA) $(vimsyntax_DATA) $(textmate_DATA): make-extras$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) extras && ./make-extras $(@F) >$@.new && mv $@.new $@

DOCUMENTS = README.md docs examples
EXTRA_DIST = $(DOCUMENTS) $(PAGE_ASSETS) $(PYTHON_FILES) python/folder.py setup.py bench quickstart
.PHONY: install-documents uninstall-documents

install-documents:
	(cd $(srcdir) && find $(DOCUMENTS) -type f) | while read -r file; do \
	  $(MKDIR_P) "$(DESTDIR)$(docdir)/$$(dirname "$$file")" && \
	    $(INSTALL_DATA) "$(srcdir)/$$file" "$(DESTDIR)$(docdir)/$$file" || exit 1; \
	done

uninstall-documents:
	(cd $(srcdir) && find $(DOCUMENTS) -type f) | while read -r file; do rm -f "$(DESTDIR)$(docdir)/$$file"; done

dist-hook:
	find $(distdir) -name __pycache__ -prune -exec rm -rf {} +

# Translations. The catalogues keep no line numbers, so that they change only when a message does.
LINGUAS = ru uk
EXTRA_DIST += po/ru.po po/uk.po
noinst_DATA += share/locale/ru/LC_MESSAGES/imitak.mo share/locale/uk/LC_MESSAGES/imitak.mo
CLEANFILES = imitak.pot page_assets.c

COMPILE_CATALOGUE = $(MKDIR_P) $(@D) && $(MSGFMT) --check-format --output-file=$@
share/locale/ru/LC_MESSAGES/imitak.mo: po/ru.po
	$(AM_V_GEN)$(COMPILE_CATALOGUE) $(srcdir)/po/ru.po
share/locale/uk/LC_MESSAGES/imitak.mo: po/uk.po
	$(AM_V_GEN)$(COMPILE_CATALOGUE) $(srcdir)/po/uk.po

.PHONY: pot update-po check-po install-catalogues uninstall-catalogues

# Gathers every marked message, with its place, into imitak.pot.
GATHER = $(XGETTEXT) --directory=$(srcdir) --from-code=UTF-8 --output=imitak.pot --keyword=_ --add-comments=TRANSLATORS: \
	--package-name=$(PACKAGE) --width=120
pot:
	$(AM_V_GEN)(cd $(srcdir) && find grammar runtime src stdlib -name '*.[chy]' ! -name parser.c | LC_ALL=C sort) | \
	  $(GATHER) --files-from=- --language=C --keyword=N_ --keyword=P_:1,2 \
	    --flag=_:1:pass-c-format --flag=P_:1:pass-c-format --flag=P_:2:pass-c-format
	$(AM_V_at)$(GATHER) --join-existing --language=Python $(PYTHON_FILES)
	$(AM_V_at)$(GATHER) --join-existing --language=JavaScript --keyword=N_ src/serve/page/words.js

# Brings the catalogues up to date. A changed message keeps its old translation, marked as fuzzy.
update-po: pot
	$(AM_V_GEN)for language in $(LINGUAS); do \
	  $(MSGMERGE) --quiet --no-location --width=120 $(srcdir)/po/$$language.po imitak.pot | \
	    $(MSGATTRIB) --no-obsolete --width=120 | sed '/^"POT-Creation-Date:/d' >$$language.new && \
	    test -s $$language.new && mv $$language.new $(srcdir)/po/$$language.po || exit 1; \
	done

# Fails on a message that is missing, untranslated or fuzzy, or whose translation has other % directives.
check-po: pot
	$(AM_V_at)for language in $(LINGUAS); do \
	  $(MSGFMT) --check-format --output-file=/dev/null $(srcdir)/po/$$language.po && \
	  $(MSGCMP) --no-fuzzy-matching $(srcdir)/po/$$language.po imitak.pot || exit 1; \
	done

install-catalogues: $(noinst_DATA)
	for language in $(LINGUAS); do \
	  $(MKDIR_P) "$(DESTDIR)$(localedir)/$$language/LC_MESSAGES" && \
	  $(INSTALL_DATA) share/locale/$$language/LC_MESSAGES/imitak.mo "$(DESTDIR)$(localedir)/$$language/LC_MESSAGES" \
	    || exit 1; \
	done

uninstall-catalogues:
	for language in $(LINGUAS); do rm -f "$(DESTDIR)$(localedir)/$$language/LC_MESSAGES/imitak.mo"; done

# Tests.
check_LTLIBRARIES = tests/unit/libsupport.la
tests_unit_libsupport_la_SOURCES = tests/unit/main.c tests/unit/suite.h
LDADD = tests/unit/libsupport.la $(ALL_LIBS) $(CHECK_LIBS)
tests_unit_library_LDADD = tests/unit/libsupport.la libimitak.la $(CHECK_LIBS)
tests_unit_context_LDADD = $(tests_unit_library_LDADD)
check_PROGRAMS = \
	tests/unit/accumulator \
	tests/unit/analyse \
	tests/unit/arena \
	tests/unit/builtin \
	tests/unit/chart \
	tests/unit/clock \
	tests/unit/context \
	tests/unit/dialogue \
	tests/unit/escape \
	tests/unit/evaluate \
	tests/unit/experiment \
	tests/unit/grammar \
	tests/unit/job \
	tests/unit/library \
	tests/unit/number \
	tests/unit/program \
	tests/unit/repl \
	tests/unit/ring \
	tests/unit/run \
	tests/unit/series \
	tests/unit/table

# Each runner finds its own cases, and like each unit test ends with a line of counts.
TEST_EXTENSIONS = .py
PY_LOG_COMPILER = $(PYTHON)
AM_TESTS_ENVIRONMENT = export IMITAK='$(abs_builddir)/imitak' PYTHONDONTWRITEBYTECODE=1 \
	CC='$(CC)' CFLAGS='$(CFLAGS)' LDFLAGS='$(LDFLAGS)';
TEST_RUNNERS = tests/run-cli.py tests/run-models.py tests/run-manual.py
TESTS = $(check_PROGRAMS) $(TEST_RUNNERS)
EXTRA_DIST += $(TEST_RUNNERS) tests/harness.py tests/totals.awk tests/cli tests/fuzz tests/models

# After "make check": its failures, its skipped cases, and the sum of its counts.
.PHONY: check-totals
check-totals:
	@$(AWK) -f $(srcdir)/tests/totals.awk $(TEST_LOGS)

# This builds twice more, from the tarball and with pip, so it is not part of "make check".
.PHONY: check-install
EXTRA_DIST += tests/run-install.py
check-install: dist
	$(PYTHON) -B $(srcdir)/tests/run-install.py $(distdir).tar.gz

# clang-tidy, on every C file that we wrote or on those in TIDY_FILES.
.PHONY: tidy
TIDY_FILES = $$(git ls-files '*.c')
tidy: $(BUILT_SOURCES)
	cd $(srcdir) && printf '%s\n' $(TIDY_FILES) | xargs -P "$$(nproc)" -I{} clang-tidy --quiet {} -- -std=c11 \
	  $(DEFS) -I. -isystem $(abs_builddir) -Isrc/library $(AM_CPPFLAGS) $(MPI_CFLAGS) $(SERVE_FLAGS) $(FOLDER_FLAGS)

imitak_SOURCES = \
	src/cli/check.c \
	src/cli/convert.c \
	src/cli/main.c \
	src/cli/repl.c \
	src/cli/run.c \
	src/cli/scheme.c \
	src/cli/serve.c \
	src/cli/terminal.c src/cli/terminal.h

imitak_serve_SOURCES = \
	src/cli/convert.c \
	src/cli/scheme.c \
	src/serve/assets.c src/serve/assets.h \
	src/serve/endpoint.c src/serve/endpoint.h \
	src/serve/handout.c src/serve/handout.h \
	src/serve/http.c src/serve/http.h \
	src/serve/main.c \
	src/serve/private_folder.c src/serve/private_folder.h \
	src/serve/quotas.h \
	src/serve/scheduler.c src/serve/scheduler.h \
	src/serve/serve.c src/serve/serve.h \
	src/serve/workbench.c src/serve/workbench.h \
	src/serve/worker/answer.c src/serve/worker/answer.h \
	src/serve/worker/check.c \
	src/serve/worker/files.c \
	src/serve/worker/model_job.c src/serve/worker/model_job.h \
	src/serve/worker/reports.c \
	src/serve/worker/run.c \
	src/serve/worker/samples.c src/serve/worker/samples.h \
	src/serve/worker/sliders.c src/serve/worker/sliders.h \
	src/serve/worker/start.c \
	src/serve/worker/task.c src/serve/worker/task.h \
	src/serve/worker/tasks.h \
	src/serve/worker/why.c \
	src/serve/worker/worker.c src/serve/worker/worker.h

libcli_la_SOURCES = \
	src/cli/commands.h \
	src/cli/dialogue.c src/cli/dialogue.h \
	src/cli/folders.c src/cli/folders.h \
	src/cli/help.c \
	src/cli/interrupt.c src/cli/interrupt.h \
	src/cli/invocation.c src/cli/invocation.h \
	src/cli/progress_line.c src/cli/progress_line.h \
	src/cli/usage.c src/cli/usage.h

libtools_la_SOURCES = \
	src/command/analysis_options.c src/command/analysis_options.h \
	src/command/command.h \
	src/command/command_line.c src/command/command_line.h \
	src/command/diagram.c \
	src/command/fit.c \
	src/command/loops.c \
	src/command/optimise.c \
	src/command/option_rows.c \
	src/command/option_values.c src/command/option_values.h \
	src/command/options.c src/command/options.h \
	src/command/sensitivity.c \
	src/command/study.c \
	src/command/study_options.c src/command/study_options.h \
	src/convert/canonical.c \
	src/convert/convert.c src/convert/convert.h \
	src/convert/name_table.c src/convert/name_table.h \
	src/convert/respell.c \
	src/convert/rewrite.c src/convert/rewrite.h \
	src/convert/xmile/arrays.c src/convert/xmile/arrays.h \
	src/convert/xmile/document.h \
	src/convert/xmile/expr.c src/convert/xmile/expr.h \
	src/convert/xmile/gather.c src/convert/xmile/gather.h \
	src/convert/xmile/guards.c src/convert/xmile/guards.h \
	src/convert/xmile/layout.c src/convert/xmile/layout.h \
	src/convert/xmile/names.c src/convert/xmile/names.h \
	src/convert/xmile/print.c src/convert/xmile/print.h \
	src/convert/xmile/reads.c src/convert/xmile/reads.h \
	src/convert/xmile/stocks.c src/convert/xmile/stocks.h \
	src/convert/xmile/terms.c src/convert/xmile/terms.h \
	src/convert/xmile/text.c src/convert/xmile/text.h \
	src/convert/xmile/traits.c src/convert/xmile/traits.h \
	src/convert/xmile/translator.c src/convert/xmile/translator.h \
	src/convert/xmile/units.c src/convert/xmile/units.h \
	src/convert/xmile/variables.c src/convert/xmile/variables.h \
	src/convert/xmile/view.c src/convert/xmile/view.h \
	src/convert/xmile/xmile.c src/convert/xmile/xmile.h \
	src/convert/xmile/functions/calls.c src/convert/xmile/functions/calls.h \
	src/convert/xmile/functions/conveyors.c src/convert/xmile/functions/conveyors.h \
	src/convert/xmile/functions/delays.c \
	src/convert/xmile/functions/draws.c \
	src/convert/xmile/functions/elementary.c \
	src/convert/xmile/functions/tables.c src/convert/xmile/functions/tables.h \
	src/convert/xmile/functions/timed.c \
	src/convert/xmile/functions/vectors.c \
	src/report/capture.c src/report/capture.h \
	src/report/cleanup.c src/report/cleanup.h \
	src/report/compare.c src/report/compare.h src/report/compare_bars.c \
	src/report/escape.c src/report/escape.h \
	src/report/export.c src/report/export.h \
	src/report/extremes.c src/report/extremes.h \
	src/report/file.c src/report/file.h \
	src/report/final_table.c src/report/final_table.h \
	src/report/histogram.c src/report/histogram.h \
	src/report/measures.c src/report/measures.h \
	src/report/output.c src/report/output.h \
	src/report/recorder.c src/report/recorder.h \
	src/report/report.c src/report/report.h \
	src/report/request.c src/report/request.h \
	src/report/row_printer.c src/report/row_printer.h \
	src/report/section.c src/report/section.h \
	src/report/spacing.h \
	src/report/subprocess.c src/report/subprocess.h \
	src/report/table.c src/report/table.h \
	src/report/trace.c src/report/trace.h \
	src/report/chart/axis.c src/report/chart/axis.h \
	src/report/chart/canvas.c src/report/chart/canvas.h \
	src/report/chart/chart.c src/report/chart/chart.h \
	src/report/chart/gantt.c src/report/chart/gantt.h \
	src/report/chart/heat_map.c src/report/chart/heat_map.h \
	src/report/chart/palette.c src/report/chart/palette.h \
	src/report/chart/series.c src/report/chart/series.h \
	src/report/chart/svg_areas.c \
	src/report/chart/svg_bars.c \
	src/report/chart/svg_chart.c src/report/chart/svg_chart.h \
	src/report/chart/svg_curves.c \
	src/report/chart/svg_gantt.c \
	src/report/chart/svg_heat_map.c \
	src/report/chart/svg_tornado.c \
	src/report/chart/text_chart.c src/report/chart/text_chart.h \
	src/report/chart/text_heat_map.c \
	src/report/chart/text_tornado.c \
	src/report/diagram/causal.c \
	src/report/diagram/couplings.c \
	src/report/diagram/diagram.c src/report/diagram/diagram.h \
	src/report/diagram/dot.c \
	src/report/diagram/equations.c \
	src/report/diagram/graph.h \
	src/report/diagram/graphviz.c src/report/diagram/graphviz.h \
	src/report/diagram/routes.c \
	src/report/diagram/scheme.c \
	src/report/diagram/structure.c src/report/diagram/structure.h \
	src/report/diagram/structure_json.c \
	src/report/loops/loop_report.c src/report/loops/loop_report.h \
	src/report/loops/wording.c src/report/loops/wording.h \
	src/report/format/csv.c \
	src/report/format/figure_files.c src/report/format/figure_files.h \
	src/report/format/figures.c src/report/format/figures.h \
	src/report/format/html.c src/report/format/html.h \
	src/report/format/html_figure.c src/report/format/html_figure.h \
	src/report/format/html_table.c src/report/format/html_table.h \
	src/report/format/json.c \
	src/report/format/page.c \
	src/report/format/page_assets.h \
	src/report/format/page_body.c src/report/format/page_body.h \
	src/report/format/page_contents.c src/report/format/page_contents.h \
	src/report/format/page_footer.c src/report/format/page_footer.h \
	src/report/format/picture.c \
	src/report/format/plain.c \
	src/report/format/row_names.c src/report/format/row_names.h \
	src/report/format/row_sample.c src/report/format/row_sample.h \
	src/report/format/rsvg.c src/report/format/rsvg.h \
	src/report/format/spool.c src/report/format/spool.h \
	src/report/format/view.c src/report/format/view.h \
	src/report/format/workbook.c \
	src/report/format/writer.h \
	src/report/format/xlsx_book.c src/report/format/xlsx_book.h \
	src/report/format/xlsx_charts.c \
	src/report/format/xlsx_heat_map.c \
	src/session/clock.h \
	src/session/halving.c src/session/halving.h \
	src/session/help.c src/session/help.h \
	src/session/job.c src/session/job.h \
	src/session/model_file.c src/session/model_file.h \
	src/session/overwrite.c src/session/overwrite.h \
	src/session/progress.c src/session/progress.h \
	src/session/rerun_changes.c src/session/rerun_changes.h \
	src/session/results.c src/session/results.h \
	src/session/run.c src/session/run.h \
	src/session/step_check.c src/session/step_check.h \
	src/session/topics.c src/session/topics.h \
	src/session/words.h \
	src/session/analysis/analysis.c src/session/analysis/analysis.h \
	src/session/analysis/answer.c src/session/analysis/answer.h \
	src/session/analysis/conditions.c src/session/analysis/conditions.h \
	src/session/analysis/constants.c src/session/analysis/constants.h \
	src/session/analysis/failed_runs.c src/session/analysis/failed_runs.h \
	src/session/analysis/fit.c src/session/analysis/fit.h \
	src/session/analysis/fit_cautions.c \
	src/session/analysis/fit_charts.c \
	src/session/analysis/fit_result.h \
	src/session/analysis/fit_tables.c \
	src/session/analysis/observations.c src/session/analysis/observations.h \
	src/session/analysis/one_at_a_time.c src/session/analysis/one_at_a_time.h \
	src/session/analysis/optimise.c src/session/analysis/optimise.h \
	src/session/analysis/optimise_cautions.c \
	src/session/analysis/optimise_report.c \
	src/session/analysis/optimise_result.h \
	src/session/analysis/parameters.c src/session/analysis/parameters.h \
	src/session/analysis/request.h \
	src/session/analysis/save.c src/session/analysis/save.h \
	src/session/analysis/sensitivity.h \
	src/session/analysis/single_run.c src/session/analysis/single_run.h \
	src/session/analysis/swings.c \
	src/session/analysis/variance_shares.c \
	src/session/document/document.c src/session/document/document.h \
	src/session/document/merge.c src/session/document/merge.h \
	src/session/document/revision.c src/session/document/revision.h \
	src/session/document/values.c src/session/document/values.h \
	src/session/loops/causal.c src/session/loops/causal.h \
	src/session/loops/loops.c src/session/loops/loops.h \
	src/session/loops/scored_run.c src/session/loops/scored_run.h \
	src/session/repl/backlog.c src/session/repl/backlog.h \
	src/session/repl/columns.c src/session/repl/columns.h \
	src/session/repl/complete.c \
	src/session/repl/editing.c src/session/repl/editing.h \
	src/session/repl/files.c src/session/repl/files.h \
	src/session/repl/follow.c src/session/repl/follow.h \
	src/session/repl/line.c src/session/repl/line.h \
	src/session/repl/session.c src/session/repl/session.h \
	src/session/repl/state.c src/session/repl/state.h \
	src/session/repl/values.c src/session/repl/values.h \
	src/session/repl/commands/command.c src/session/repl/commands/command.h \
	src/session/repl/commands/feedback.c src/session/repl/commands/feedback.h \
	src/session/repl/commands/history.c src/session/repl/commands/history.h \
	src/session/repl/commands/model_text.c src/session/repl/commands/model_text.h \
	src/session/repl/commands/queues.c src/session/repl/commands/queues.h \
	src/session/repl/commands/stepping.c src/session/repl/commands/stepping.h \
	src/session/repl/commands/variables.c src/session/repl/commands/variables.h \
	src/session/repl/commands/substitution.c src/session/repl/commands/substitution.h \
	src/session/repl/commands/why.c src/session/repl/commands/why.h \
	src/session/study/baseline.c src/session/study/baseline.h \
	src/session/study/charts.c src/session/study/charts.h \
	src/session/study/digest.c src/session/study/digest.h \
	src/session/study/failures.c src/session/study/failures.h \
	src/session/study/heat_maps.c src/session/study/heat_maps.h \
	src/session/study/operands.c src/session/study/operands.h \
	src/session/study/overridden.c src/session/study/overridden.h \
	src/session/study/overview.c src/session/study/overview.h \
	src/session/study/pairs.c src/session/study/pairs.h \
	src/session/study/precision.c src/session/study/precision.h \
	src/session/study/reader.c src/session/study/reader.h \
	src/session/study/request.h \
	src/session/study/result_names.c src/session/study/result_names.h \
	src/session/study/rounds.c src/session/study/rounds.h \
	src/session/study/rows.c src/session/study/rows.h \
	src/session/study/study.c src/session/study/study.h \
	src/session/study/verdicts.c src/session/study/verdicts.h \
	src/session/timeline/checkpoints.c src/session/timeline/checkpoints.h \
	src/session/timeline/input_log.c src/session/timeline/input_log.h \
	src/session/timeline/timeline.c src/session/timeline/timeline.h \
	src/study/accumulator.c src/study/accumulator.h \
	src/study/batch.c src/study/batch.h \
	src/study/cluster.c src/study/cluster.h \
	src/study/cost.c src/study/cost.h \
	src/study/design.c src/study/design.h \
	src/study/executor.c src/study/executor.h \
	src/study/experiment.c src/study/experiment.h \
	src/study/parameter.c src/study/parameter.h \
	src/study/sampler.c src/study/sampler.h \
	src/study/search/estimate.c src/study/search/estimate.h \
	src/study/search/goodness.c src/study/search/goodness.h \
	src/study/search/inference.c src/study/search/inference.h \
	src/study/search/jacobian.c src/study/search/jacobian.h \
	src/study/search/least_squares.c src/study/search/least_squares.h \
	src/study/search/lockstep.c src/study/search/lockstep.h \
	src/study/search/minima.c src/study/search/minima.h \
	src/study/search/minimiser.c src/study/search/minimiser.h \
	src/study/search/multistart.c src/study/search/multistart.h \
	src/study/search/neighbours.c src/study/search/neighbours.h \
	src/study/search/objective.c src/study/search/objective.h \
	src/study/search/optimiser.c src/study/search/optimiser.h \
	src/study/search/oracle.h \
	src/study/search/profile.c src/study/search/profile.h \
	src/study/search/quasirandom.c src/study/search/quasirandom.h \
	src/study/search/refine.c \
	src/study/search/residuals.c src/study/search/residuals.h \
	src/study/search/response.c src/study/search/response.h \
	src/study/search/sobol.c src/study/search/sobol.h \
	src/study/search/space.c src/study/search/space.h \
	src/study/search/stairs.c \
	src/study/search/valleys.c \
	src/study/student.c src/study/student.h \
	src/study/thread_pool.c src/study/thread_pool.h \
	src/study/trial.c src/study/trial.h \
	src/study/variants.c src/study/variants.h \
	src/study/worker.c src/study/worker.h

libengine_la_SOURCES = \
	grammar/blocks.c \
	grammar/cards.c \
	grammar/keywords.c grammar/keywords.h \
	grammar/lines.c \
	grammar/mistakes.c \
	grammar/nodes.c grammar/nodes.h \
	grammar/operators.h \
	grammar/parse.c grammar/parse.h \
	grammar/parser.y \
	grammar/print.h \
	grammar/print_body.c \
	grammar/print_expr.c \
	grammar/print_lines.c \
	grammar/printer.h \
	grammar/reader.c grammar/reader.h \
	grammar/scanner.l \
	grammar/statement.c \
	grammar/token_rewrite.c \
	grammar/tree.h \
	grammar/exchange/equation.c grammar/exchange/equation.h \
	grammar/exchange/equation_reader.h \
	grammar/exchange/excerpt.c grammar/exchange/excerpt.h \
	grammar/exchange/foreign.c grammar/exchange/foreign.h \
	grammar/exchange/parser.y \
	grammar/exchange/scanner.l \
	grammar/exchange/vensim.c grammar/exchange/vensim.h \
	grammar/exchange/xml.c grammar/exchange/xml.h \
	runtime/clock.c runtime/clock.h \
	runtime/journal.c runtime/journal.h \
	runtime/output_schedule.c runtime/output_schedule.h \
	runtime/random.c runtime/random.h \
	runtime/ring.c runtime/ring.h \
	runtime/run.c runtime/run.h \
	runtime/workspace.h \
	runtime/base/arena.c runtime/base/arena.h \
	runtime/base/bounds.h \
	runtime/base/confinement.c runtime/base/confinement.h \
	runtime/base/diagnostics.c runtime/base/diagnostics.h \
	runtime/base/encoding.c runtime/base/encoding.h \
	runtime/base/hash.h \
	runtime/base/i18n.h \
	runtime/base/map.c runtime/base/map.h \
	runtime/base/memory.c runtime/base/memory.h \
	runtime/base/name.c runtime/base/name.h \
	runtime/base/name_list.c runtime/base/name_list.h \
	runtime/base/number.c runtime/base/number.h \
	runtime/base/signal_mask.h \
	runtime/base/source.c runtime/base/source.h \
	runtime/base/text.c runtime/base/text.h \
	runtime/driver/driver.c runtime/driver/driver.h \
	runtime/driver/replay.c runtime/driver/replay.h \
	runtime/driver/start.c runtime/driver/start.h \
	runtime/evaluate/bytecode.c runtime/evaluate/bytecode.h \
	runtime/evaluate/call.c runtime/evaluate/call.h \
	runtime/evaluate/execute.c runtime/evaluate/execute.h \
	runtime/evaluate/fault.c runtime/evaluate/fault.h \
	runtime/evaluate/flags.h \
	runtime/evaluate/kernels.c runtime/evaluate/kernels.h \
	runtime/evaluate/loop.c runtime/evaluate/loop.h \
	runtime/evaluate/segment.c runtime/evaluate/segment.h \
	runtime/evaluate/tracer.c runtime/evaluate/tracer.h \
	runtime/evaluate/block/block.c runtime/evaluate/block/block.h \
	runtime/evaluate/block/kernel.c \
	runtime/evaluate/block/lanes.c \
	runtime/evaluate/block/machine_code.c \
	runtime/evaluate/block/plan.c \
	runtime/evaluate/block/state.h \
	runtime/evaluate/block/unroll.c \
	runtime/evaluate/x86/assembler.c runtime/evaluate/x86/assembler.h \
	runtime/evaluate/x86/emit.c runtime/evaluate/x86/emit.h \
	runtime/evaluate/x86/emitter.h \
	runtime/evaluate/x86/native.c runtime/evaluate/x86/native.h \
	runtime/evaluate/x86/registers.c runtime/evaluate/x86/registers.h \
	runtime/evaluate/x86/search.c runtime/evaluate/x86/search.h \
	runtime/evaluate/x86/templates.c runtime/evaluate/x86/templates.h \
	runtime/model/element.c runtime/model/element.h \
	runtime/model/expansion.c runtime/model/expansion.h \
	runtime/model/frame.c runtime/model/frame.h \
	runtime/model/ir.c runtime/model/ir.h \
	runtime/model/model.h \
	runtime/model/named_range.c runtime/model/named_range.h \
	runtime/model/routine.h \
	runtime/model/system.c runtime/model/system.h \
	runtime/model/term.c runtime/model/term.h \
	runtime/scheme/clause.c runtime/scheme/clause.h \
	runtime/scheme/layout.c runtime/scheme/layout.h \
	runtime/scheme/scheme.c runtime/scheme/scheme.h \
	runtime/scheme/summary.c runtime/scheme/summary.h \
	runtime/scheme/termination.c runtime/scheme/termination.h \
	runtime/scheme/view.c runtime/scheme/view.h \
	runtime/scheme/checks/deadlock.c runtime/scheme/checks/deadlock.h \
	runtime/scheme/checks/resource_deadlock.c runtime/scheme/checks/resource_deadlock.h \
	runtime/scheme/checks/watchdog.c runtime/scheme/checks/watchdog.h \
	runtime/scheme/control/blocking.c runtime/scheme/control/blocking.h \
	runtime/scheme/control/candidate.c runtime/scheme/control/candidate.h \
	runtime/scheme/control/condition.c runtime/scheme/control/condition.h \
	runtime/scheme/control/control.c runtime/scheme/control/control.h \
	runtime/scheme/control/demand.c runtime/scheme/control/demand.h \
	runtime/scheme/control/preemption.c runtime/scheme/control/preemption.h \
	runtime/scheme/control/resource.c runtime/scheme/control/resource.h \
	runtime/scheme/control/start.c runtime/scheme/control/start.h \
	runtime/scheme/control/waitlist.c runtime/scheme/control/waitlist.h \
	runtime/scheme/events/admission.c runtime/scheme/events/admission.h \
	runtime/scheme/events/assembly.c runtime/scheme/events/assembly.h \
	runtime/scheme/events/channel.c runtime/scheme/events/channel.h \
	runtime/scheme/events/failure.c runtime/scheme/events/failure.h \
	runtime/scheme/events/loss.c runtime/scheme/events/loss.h \
	runtime/scheme/events/signal_source.c runtime/scheme/events/signal_source.h \
	runtime/scheme/events/transfer.c runtime/scheme/events/transfer.h \
	runtime/scheme/events/waiting.c runtime/scheme/events/waiting.h \
	runtime/scheme/state/calendar.c runtime/scheme/state/calendar.h \
	runtime/scheme/state/counters.c runtime/scheme/state/counters.h \
	runtime/scheme/state/distribution.c runtime/scheme/state/distribution.h \
	runtime/scheme/state/hash_table.c runtime/scheme/state/hash_table.h \
	runtime/scheme/state/heap.c runtime/scheme/state/heap.h \
	runtime/scheme/state/observations.c runtime/scheme/state/observations.h \
	runtime/scheme/state/queue.c runtime/scheme/state/queue.h \
	runtime/scheme/state/records.h \
	runtime/scheme/state/state.c runtime/scheme/state/state.h \
	runtime/scheme/state/subqueue.c runtime/scheme/state/subqueue.h \
	src/analyse/chance.c src/analyse/chance.h \
	src/analyse/sizes.c src/analyse/sizes.h \
	src/analyse/couplings.c src/analyse/couplings.h \
	src/analyse/digraph.c src/analyse/digraph.h \
	src/analyse/flows.c src/analyse/flows.h \
	src/analyse/inputs.c src/analyse/inputs.h \
	src/analyse/mentions.c src/analyse/mentions.h \
	src/analyse/loops/call_log.c src/analyse/loops/call_log.h \
	src/analyse/loops/cancelling.c src/analyse/loops/cancelling.h \
	src/analyse/loops/cycle_search.c \
	src/analyse/loops/cycles.c src/analyse/loops/cycles.h \
	src/analyse/loops/dominance.c src/analyse/loops/dominance.h \
	src/analyse/loops/link_score.c src/analyse/loops/link_score.h \
	src/analyse/loops/links.c src/analyse/loops/links.h \
	src/analyse/loops/loops.c src/analyse/loops/loops.h \
	src/analyse/loops/network.c src/analyse/loops/network.h \
	src/analyse/loops/network_builder.h \
	src/analyse/loops/parts.c src/analyse/loops/parts.h \
	src/analyse/loops/recorder.c src/analyse/loops/recorder.h \
	src/analyse/loops/samples.c src/analyse/loops/samples.h \
	src/analyse/loops/scaled.h \
	src/analyse/loops/scope.c src/analyse/loops/scope.h \
	src/analyse/loops/shares.c src/analyse/loops/shares.h \
	src/analyse/loops/signs.c src/analyse/loops/signs.h \
	src/analyse/loops/tape.c src/analyse/loops/tape.h \
	src/analyse/loops/tape_builder.c src/analyse/loops/tape_builder.h \
	src/analyse/loops/terms.c \
	src/analyse/loops/totals.c \
	src/compile/compile.c src/compile/compile.h \
	src/compile/front.h \
	src/compile/optimise.c src/compile/optimise.h \
	src/compile/probe.c src/compile/probe.h \
	src/compile/program.c src/compile/program.h \
	src/compile/quantity.c src/compile/quantity.h \
	src/compile/back/algebraic_loop.c src/compile/back/algebraic_loop.h \
	src/compile/back/codegen.c src/compile/back/codegen.h \
	src/compile/back/emit.c src/compile/back/emit.h \
	src/compile/back/formula.h \
	src/compile/back/layout.c src/compile/back/layout.h \
	src/compile/back/per_step.c src/compile/back/per_step.h \
	src/compile/back/runge_kutta.c src/compile/back/runge_kutta.h \
	src/compile/back/term_role.c src/compile/back/term_role.h \
	src/compile/back/uses.c src/compile/back/uses.h \
	src/compile/back/variation.c src/compile/back/variation.h \
	src/compile/back/schedule.c src/compile/back/schedule.h \
	src/compile/back/slice.c src/compile/back/slice.h \
	src/compile/back/start.c src/compile/back/start.h \
	src/compile/back/write_index.c src/compile/back/write_index.h \
	src/compile/front/assertion.c src/compile/front/assertion.h \
	src/compile/front/call.c src/compile/front/call.h \
	src/compile/front/check.c src/compile/front/check.h \
	src/compile/front/clause.c \
	src/compile/front/constant.c src/compile/front/constant.h \
	src/compile/front/declare.c src/compile/front/declare.h \
	src/compile/front/define.c src/compile/front/define.h \
	src/compile/front/expression.c src/compile/front/expression.h \
	src/compile/front/indices.c src/compile/front/indices.h \
	src/compile/front/integration.c src/compile/front/integration.h \
	src/compile/front/lint.h \
	src/compile/front/lint_calls.c \
	src/compile/front/lint_levels.c \
	src/compile/front/lint_start.c \
	src/compile/front/macro.c src/compile/front/macro.h \
	src/compile/front/outputs.c src/compile/front/outputs.h \
	src/compile/front/quantities.c src/compile/front/quantities.h \
	src/compile/front/read.c src/compile/front/read.h \
	src/compile/front/scope.c src/compile/front/scope.h \
	src/compile/front/shape.c src/compile/front/shape.h \
	src/compile/front/signature.c src/compile/front/signature.h \
	src/compile/front/subscript.c src/compile/front/subscript.h \
	src/compile/import/build.c src/compile/import/build.h \
	src/compile/import/changes.c \
	src/compile/import/data/data_path.c src/compile/import/data/data_path.h \
	src/compile/import/data/direct.c src/compile/import/data/direct.h \
	src/compile/import/data/missing.c src/compile/import/data/missing.h \
	src/compile/import/data/tables.c src/compile/import/data/tables.h \
	src/compile/import/equations.c src/compile/import/equations.h \
	src/compile/import/expression.c src/compile/import/expression.h \
	src/compile/import/functions/calls.c src/compile/import/functions/calls.h \
	src/compile/import/functions/form.c src/compile/import/functions/form.h \
	src/compile/import/functions/function_macros.c src/compile/import/functions/function_macros.h \
	src/compile/import/functions/functions.c src/compile/import/functions/functions.h \
	src/compile/import/functions/vectors.c src/compile/import/functions/vectors.h \
	src/compile/import/import.c src/compile/import/import.h \
	src/compile/import/macros.c src/compile/import/macros.h \
	src/compile/import/ranges.c src/compile/import/ranges.h \
	src/compile/import/remarks.c src/compile/import/remarks.h \
	src/compile/import/rename.c src/compile/import/rename.h \
	src/compile/import/settings.c src/compile/import/settings.h \
	src/compile/import/symbols.c src/compile/import/symbols.h \
	src/compile/import/translation.c src/compile/import/translation.h \
	src/compile/import/units.c src/compile/import/units.h \
	src/compile/import/xmile/arrays.c src/compile/import/xmile/arrays.h \
	src/compile/import/xmile/bind.c src/compile/import/xmile/bind.h \
	src/compile/import/xmile/conveyors.c src/compile/import/xmile/conveyors.h \
	src/compile/import/xmile/declare.c src/compile/import/xmile/declare.h \
	src/compile/import/xmile/dimensions.c src/compile/import/xmile/dimensions.h \
	src/compile/import/xmile/flows.c src/compile/import/xmile/flows.h \
	src/compile/import/xmile/graphs.c src/compile/import/xmile/graphs.h \
	src/compile/import/xmile/history.c src/compile/import/xmile/history.h \
	src/compile/import/xmile/keys.c src/compile/import/xmile/keys.h \
	src/compile/import/xmile/macros.c src/compile/import/xmile/macros.h \
	src/compile/import/xmile/modules.c src/compile/import/xmile/modules.h \
	src/compile/import/xmile/outflows.c src/compile/import/xmile/outflows.h \
	src/compile/import/xmile/reads.c src/compile/import/xmile/reads.h \
	src/compile/import/xmile/rings.c src/compile/import/xmile/rings.h \
	src/compile/import/xmile/state.c src/compile/import/xmile/state.h \
	src/compile/import/xmile/stocks.c src/compile/import/xmile/stocks.h \
	src/compile/import/xmile/variables.c src/compile/import/xmile/variables.h \
	src/compile/import/xmile/xmile.c src/compile/import/xmile/xmile.h \
	src/compile/optimise/basic_block.c src/compile/optimise/basic_block.h \
	src/compile/optimise/instruction_order.c src/compile/optimise/instruction_order.h \
	src/compile/program/data.c \
	src/compile/program/decks.c src/compile/program/decks.h \
	src/compile/program/internal.h \
	src/compile/program/load.c src/compile/program/load.h \
	src/compile/program/plan.c \
	src/compile/program/plan_builder.c src/compile/program/plan_builder.h \
	src/compile/program/plan_index.c src/compile/program/plan_index.h \
	src/compile/program/plan_labels.c src/compile/program/plan_labels.h \
	src/compile/program/rates.c src/compile/program/rates.h \
	src/compile/program/target.c src/compile/program/target.h \
	src/compile/program/untyped.c src/compile/program/untyped.h \
	src/compile/range/changes.c src/compile/range/changes.h \
	src/compile/range/declare.c src/compile/range/declare.h \
	src/compile/range/holes.c src/compile/range/holes.h \
	src/compile/range/labels.c src/compile/range/labels.h \
	src/compile/range/pairing.c src/compile/range/pairing.h \
	src/compile/range/partition.c src/compile/range/partition.h \
	src/compile/range/ranging.c src/compile/range/ranging.h \
	src/compile/range/sequence.c src/compile/range/sequence.h \
	src/compile/range/title.c src/compile/range/title.h \
	src/compile/scheme/actions.c src/compile/scheme/actions.h \
	src/compile/scheme/builder.h \
	src/compile/scheme/clauses.c src/compile/scheme/clauses.h \
	src/compile/scheme/dependencies.c src/compile/scheme/dependencies.h \
	src/compile/scheme/exits.c src/compile/scheme/exits.h \
	src/compile/scheme/links.c src/compile/scheme/links.h \
	src/compile/scheme/lint.c src/compile/scheme/lint.h \
	src/compile/scheme/names.c src/compile/scheme/names.h \
	src/compile/scheme/needs.c src/compile/scheme/needs.h \
	src/compile/scheme/nodes.c src/compile/scheme/nodes.h \
	src/compile/scheme/reach.c src/compile/scheme/reach.h \
	src/compile/scheme/sharing.c src/compile/scheme/sharing.h \
	src/compile/scheme/sources.c src/compile/scheme/sources.h \
	src/compile/scheme/stations.c src/compile/scheme/stations.h \
	src/compile/scheme/stores.c src/compile/scheme/stores.h \
	src/compile/scheme/scheme.c \
	src/compile/scheme/value_set.c src/compile/scheme/value_set.h \
	src/compile/scheme/waitlists.c src/compile/scheme/waitlists.h \
	src/compile/scheme/wiring.c src/compile/scheme/wiring.h \
	src/compile/units/check.c src/compile/units/check.h \
	src/compile/units/infer.c src/compile/units/infer.h \
	src/compile/units/solver.c src/compile/units/solver.h \
	stdlib/allocation.c \
	stdlib/builtin.c stdlib/builtin.h \
	stdlib/data/cache.c stdlib/data/cache.h \
	stdlib/data/cell_text.c stdlib/data/cell_text.h \
	stdlib/data/curve.c stdlib/data/curve.h \
	stdlib/data/date.c stdlib/data/date.h \
	stdlib/data/delimited.c \
	stdlib/data/header.c stdlib/data/header.h \
	stdlib/data/notation.c stdlib/data/notation.h \
	stdlib/data/open.c \
	stdlib/data/open_range.c \
	stdlib/data/package.c stdlib/data/package.h \
	stdlib/data/query.c stdlib/data/query.h \
	stdlib/data/range.c stdlib/data/range.h \
	stdlib/data/readers.h \
	stdlib/data/rows.c stdlib/data/rows.h \
	stdlib/data/series.c \
	stdlib/data/series_index.c stdlib/data/series_index.h \
	stdlib/data/sheet.c stdlib/data/sheet.h \
	stdlib/data/styles.c stdlib/data/styles.h \
	stdlib/data/supplied.c stdlib/data/supplied.h \
	stdlib/data/supplied_dat.c \
	stdlib/data/supplied_table.c \
	stdlib/data/time_row.c stdlib/data/time_row.h \
	stdlib/data/xls.c \
	stdlib/data_variable.c stdlib/data_variable.h \
	stdlib/delay/conveyor.c stdlib/delay/conveyor.h \
	stdlib/delay/delay.c \
	stdlib/delay/discrete_delay.c \
	stdlib/delay/line_room.c stdlib/delay/line_room.h \
	stdlib/delay/pipeline.c stdlib/delay/pipeline.h \
	stdlib/delay/staged_delay.c stdlib/delay/staged_delay.h \
	stdlib/delay/zero_time.c stdlib/delay/zero_time.h \
	stdlib/dialogue.c \
	stdlib/elementary.c \
	stdlib/excel.c \
	stdlib/family.c stdlib/family.h \
	stdlib/foreign.c stdlib/foreign.h \
	stdlib/graphical.c \
	stdlib/inspectors.c stdlib/inspectors.h \
	stdlib/lookup.c stdlib/lookup.h \
	stdlib/matrix.c stdlib/matrix.h \
	stdlib/queue.c stdlib/queue.h \
	stdlib/redraw.c stdlib/redraw.h \
	stdlib/series_times.c stdlib/series_times.h \
	stdlib/signals.c \
	stdlib/stochastic.c stdlib/stochastic.h \
	stdlib/switching.c \
	stdlib/table.c \
	stdlib/time.c \
	stdlib/vector.c \
	stdlib/data/xlsx.c
