#include "src/report/format/page_contents.h"

#include "runtime/base/i18n.h"
#include "src/report/escape.h"
#include "src/report/format/html.h"

const char *page_contents_add(PageContents *contents, Arena *arena, const char *title, bool is_chapter)
{
    const char *id = arena_printf(arena, "part%zu", contents->count + 1);
    VEC_PUSH(arena, *contents, (ContentsEntry){id, title, is_chapter});
    return id;
}

void page_contents_put(const PageContents *contents, FILE *stream)
{
    fputs("<nav id=\"contents\"", stream);
    html_put_attribute(stream, "aria-label", _("Contents"));
    fputs(">\n", stream);
    html_put_element(stream, "strong", _("Contents"));
    fputs("<ul>", stream);
    for (size_t i = 0; i < contents->count; i++) {
        const ContentsEntry *entry = &contents->items[i];
        fprintf(stream, "\n%s<a href=\"#%s\">", entry->is_chapter ? "<li>" : "", entry->id);
        xml_put_text(stream, entry->title);
        fputs("</a>", stream);
    }
    fputs("\n</ul>\n</nav>\n<a id=\"to-contents\" href=\"#contents\"", stream);
    html_put_attribute(stream, "title", _("Contents"));
    html_put_attribute(stream, "aria-label", _("Contents"));
    fputs(">↑</a>\n", stream);
}
