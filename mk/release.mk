# What is installed beside the program: the C library, files for man, bash and editors, the manual and the examples.
lib_LTLIBRARIES = libimitak.la
libimitak_la_SOURCES = src/library/imitak.c
libimitak_la_CPPFLAGS = $(AM_CPPFLAGS) $(FOLDER_FLAGS)
libimitak_la_LIBADD = libengine.la
libimitak_la_LDFLAGS = -version-info 1:0:0 -no-undefined -export-symbols-regex '^imitak_'
include_HEADERS = src/library/imitak.h
pkgconfig_DATA = imitak.pc

noinst_PROGRAMS += make-extras
make_extras_SOURCES = \
	src/extras/colouring.c \
	src/extras/completion.c \
	src/extras/extras.h \
	src/extras/main.c \
	src/extras/man_page.c
make_extras_LDADD = libcli.la libtools.la libengine.la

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
CLEAN_FOLDERS += extras

DOCUMENTS = README.md docs examples
EXTRA_DIST += $(DOCUMENTS) bench quickstart
.PHONY: install-documents uninstall-documents

INSTALL_STEPS += install-documents
install-documents:
	(cd $(srcdir) && find $(DOCUMENTS) -type f) | while read -r file; do \
	  $(MKDIR_P) "$(DESTDIR)$(docdir)/$$(dirname "$$file")" && \
	    $(INSTALL_DATA) "$(srcdir)/$$file" "$(DESTDIR)$(docdir)/$$file" || exit 1; \
	done

UNINSTALL_STEPS += uninstall-documents
uninstall-documents:
	(cd $(srcdir) && find $(DOCUMENTS) -type f) | while read -r file; do rm -f "$(DESTDIR)$(docdir)/$$file"; done

dist-hook:
	find $(distdir) -name __pycache__ -prune -exec rm -rf {} +
