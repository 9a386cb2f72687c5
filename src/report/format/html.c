#include "src/report/format/html.h"

#include "runtime/base/i18n.h"
#include "src/report/escape.h"

#include <string.h>

void html_put_element(FILE *stream, const char *tag, const char *text)
{
    if (!text)
        return;
    fprintf(stream, "<%s>", tag);
    xml_put_text(stream, text);
    fprintf(stream, "</%.*s>\n", (int)strcspn(tag, " "), tag);
}

void html_put_attribute(FILE *stream, const char *name, const char *value)
{
    fprintf(stream, " %s=\"", name);
    xml_put_text(stream, value);
    putc('"', stream);
}

void html_open_controls(FILE *stream)
{
    fputs("<div class=\"controls\" hidden>\n", stream);
}

void html_put_button(FILE *stream, const char *name, const char *symbol, const char *label)
{
    fprintf(stream, "<button name=\"%s\"", name);
    html_put_attribute(stream, "title", label);
    html_put_attribute(stream, "aria-label", label);
    putc('>', stream);
    xml_put_text(stream, symbol);
    fputs("</button>\n", stream);
}

void html_put_zoom_buttons(FILE *stream)
{
    html_put_button(stream, "in", "+", _("Zoom in"));
    html_put_button(stream, "out", "−", _("Zoom out"));
    html_put_element(stream, "button name=\"whole\"", _("Show all"));
}

void html_open_diagram(FILE *stream)
{
    html_open_controls(stream);
    html_put_zoom_buttons(stream);
    fputs("</div>\n<div class=\"diagram\" tabindex=\"0\" role=\"group\"", stream);
    html_put_attribute(stream, "aria-label", _("Structure"));
    putc('>', stream);
}
