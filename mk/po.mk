# Translations. The catalogues keep no line numbers, so that they change only when a message does.
LINGUAS = ru uk
EXTRA_DIST += po/ru.po po/uk.po
noinst_DATA += share/locale/ru/LC_MESSAGES/imitak.mo share/locale/uk/LC_MESSAGES/imitak.mo
CLEANFILES += imitak.pot

COMPILE_CATALOGUE = $(MKDIR_P) $(@D) && $(MSGFMT) --check-format --output-file=$@
share/locale/ru/LC_MESSAGES/imitak.mo: po/ru.po
	$(AM_V_GEN)$(COMPILE_CATALOGUE) $(srcdir)/po/ru.po
share/locale/uk/LC_MESSAGES/imitak.mo: po/uk.po
	$(AM_V_GEN)$(COMPILE_CATALOGUE) $(srcdir)/po/uk.po

.PHONY: pot update-po check-po install-catalogues uninstall-catalogues

# Gathers every marked message, with its place, into imitak.pot.
pot:
	$(AM_V_GEN)(cd $(srcdir) && find grammar runtime src stdlib -name '*.[chly]' | LC_ALL=C sort) | \
	  $(XGETTEXT) --files-from=- --directory=$(srcdir) --language=C --from-code=UTF-8 --output=imitak.pot \
	    --keyword=_ --keyword=N_ --keyword=P_:1,2 --add-comments=TRANSLATORS: --package-name=$(PACKAGE) \
	    --flag=_:1:pass-c-format --flag=P_:1:pass-c-format --flag=P_:2:pass-c-format --width=120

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

INSTALL_STEPS += install-catalogues
install-catalogues: $(noinst_DATA)
	for language in $(LINGUAS); do \
	  $(MKDIR_P) "$(DESTDIR)$(localedir)/$$language/LC_MESSAGES" && \
	  $(INSTALL_DATA) share/locale/$$language/LC_MESSAGES/imitak.mo "$(DESTDIR)$(localedir)/$$language/LC_MESSAGES" \
	    || exit 1; \
	done

UNINSTALL_STEPS += uninstall-catalogues
uninstall-catalogues:
	for language in $(LINGUAS); do rm -f "$(DESTDIR)$(localedir)/$$language/LC_MESSAGES/imitak.mo"; done
