/* Collects diagnostics, leaving out repeats and those past the limit, and prints them with an excerpt of the source. */
#include "runtime/base/diagnostics.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "runtime/base/text.h"

#include <stdlib.h>
#include <string.h>

/* A long line is cut to this many bytes on each side of the start of the span. */
enum { CONTEXT_BYTES = 160 };

Diagnostics *diagnostics_new(void)
{
    Arena *arena = arena_new();
    Diagnostics *diagnostics = NEW(arena, Diagnostics);
    diagnostics->arena = arena;
    return diagnostics;
}

void diagnostics_free(Diagnostics *diagnostics)
{
    if (diagnostics)
        arena_free(diagnostics->arena);
}

/* A place is known by its name and the text around it, since each rerun makes its own source of an option's text. */
static bool is_new(Diagnostics *diagnostics, Span span, const char *message)
{
    const char *context =
        span.source ? span.source->text + (span.start > CONTEXT_BYTES ? span.start - CONTEXT_BYTES : 0) : "";
    char *key = arena_printf(diagnostics->arena, "%s %u %s %.*s", span.source ? span.source->name : "", span.start,
                             message, 2 * CONTEXT_BYTES, context);
    if (map_get(&diagnostics->seen, key))
        return false;
    map_put(&diagnostics->seen, diagnostics->arena, key, key);
    return true;
}

__attribute__((format(printf, 4, 0))) static void add(Diagnostics *diagnostics, Severity severity, Span span,
                                                      const char *format, va_list arguments)
{
    diagnostics->errors += severity == SEVERITY_ERROR;
    if (severity != SEVERITY_NOTE) {
        diagnostics->dropping = diagnostics->kept[severity] == MAX_DIAGNOSTICS;
        diagnostics->omitted += diagnostics->dropping;
    }
    if (diagnostics->dropping)
        return;
    const char *message = arena_vprintf(diagnostics->arena, format, arguments);
    if (severity != SEVERITY_NOTE) {
        diagnostics->dropping = !is_new(diagnostics, span, message);
        diagnostics->kept[severity] += !diagnostics->dropping;
    }
    if (!diagnostics->dropping)
        VEC_PUSH(diagnostics->arena, diagnostics->list, (Diagnostic){severity, span, message, NULL});
}

void diagnose_error(Diagnostics *diagnostics, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(diagnostics, SEVERITY_ERROR, span, format, arguments);
    va_end(arguments);
}

void diagnose_warning(Diagnostics *diagnostics, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(diagnostics, SEVERITY_WARNING, span, format, arguments);
    va_end(arguments);
}

void diagnose_note(Diagnostics *diagnostics, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(diagnostics, SEVERITY_NOTE, span, format, arguments);
    va_end(arguments);
}

void diagnose_info(Diagnostics *diagnostics, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diagnostics->dropping = false;
    add(diagnostics, SEVERITY_NOTE, NO_SPAN, format, arguments);
    va_end(arguments);
}

void diagnose_hint(Diagnostics *diagnostics, const char *format, ...)
{
    if (diagnostics->dropping || !diagnostics->list.count)
        return;
    va_list arguments;
    va_start(arguments, format);
    diagnostics->list.items[diagnostics->list.count - 1].hint = arena_vprintf(diagnostics->arena, format, arguments);
    va_end(arguments);
}

void diagnose_incomplete(Diagnostics *diagnostics)
{
    diagnostics->incomplete_errors++;
}

void diagnostics_add(Diagnostics *to, const Diagnostic *item)
{
    static void (*const diagnose[])(Diagnostics *, Span, const char *, ...) = {
        [SEVERITY_ERROR] = diagnose_error, [SEVERITY_WARNING] = diagnose_warning, [SEVERITY_NOTE] = diagnose_note};
    diagnose[item->severity](to, item->span, "%s", item->message);
    if (item->hint)
        diagnose_hint(to, "%s", item->hint);
}

void diagnostics_append(Diagnostics *to, const Diagnostics *from)
{
    const size_t errors = to->errors + from->errors;
    for (size_t i = 0; i < from->list.count; i++)
        diagnostics_add(to, &from->list.items[i]);
    to->errors = errors;
    to->incomplete_errors += from->incomplete_errors;
    to->omitted += from->omitted;
}

void diagnostics_forget(Diagnostics *diagnostics)
{
    diagnostics->seen = (Map){0};
    memset(diagnostics->kept, 0, sizeof diagnostics->kept);
}

static void reverse(Diagnostic *first, Diagnostic *end)
{
    for (; first + 1 < end; first++, end--) {
        const Diagnostic kept = *first;
        *first = end[-1];
        end[-1] = kept;
    }
}

/* The list is short, so this is an insertion sort. Three reversals move an item and its notes into place. */
void diagnostics_sort(Diagnostics *diagnostics)
{
    Diagnostic *items = diagnostics->list.items;
    for (size_t first = diagnostics->printed, end; first < diagnostics->list.count; first = end) {
        for (end = first + 1; end < diagnostics->list.count && items[end].severity == SEVERITY_NOTE;)
            end++;
        const Span span = items[first].span;
        size_t place = diagnostics->printed;
        while (place < first && (items[place].severity == SEVERITY_NOTE || items[place].span.source != span.source ||
                                 items[place].span.start <= span.start))
            place++;
        reverse(items + place, items + first);
        reverse(items + first, items + end);
        reverse(items + place, items + end);
    }
    diagnostics->dropping = true;
}

/* Control characters become blanks, so that a model cannot send escape sequences and a tab cannot misalign the
 * caret. */
static bool is_control(char byte)
{
    return (unsigned char)byte < ' ' || byte == '\x7F';
}

static void print_plain(FILE *stream, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        fputc(is_control(text[i]) ? ' ' : text[i], stream);
}

static size_t plain_width(const char *text, size_t length)
{
    size_t width = text_width(text, length);
    for (size_t i = 0; i < length; i++)
        width += is_control(text[i]);
    return width;
}

static uint32_t character_start(const char *text, uint32_t at)
{
    while (at > 0 && (text[at] & 0xC0) == 0x80)
        at--;
    return at;
}

static uint32_t clamp(uint32_t value, uint32_t low, uint32_t high)
{
    return value < low ? low : value > high ? high : value;
}

static void print_excerpt(FILE *stream, Span span)
{
    const char *text = span.source->text;
    Span line = span_whole_line(span);
    const uint32_t start = clamp(span.start, line.start, line.end);
    if (start - line.start > CONTEXT_BYTES)
        line.start = character_start(text, start - CONTEXT_BYTES);
    if (line.end - start > CONTEXT_BYTES)
        line.end = character_start(text, start + CONTEXT_BYTES);
    const uint32_t end = clamp(span.end, start, line.end > start ? line.end : start);

    fprintf(stream, "%5zu | ", span_line(span));
    print_plain(stream, text + line.start, line.end - line.start);
    fprintf(stream, "\n%*s | %*s^", snprintf(NULL, 0, "%5zu", span_line(span)), "",
            (int)plain_width(text + line.start, start - line.start), "");
    for (size_t width = plain_width(text + start, end - start); width > 1; width--)
        fputc('~', stream);
    fputc('\n', stream);
}

static void print_labelled(FILE *stream, const char *label, const char *text)
{
    fprintf(stream, "%s: ", label);
    print_plain(stream, text, strlen(text));
    fputc('\n', stream);
}

static void print_one(FILE *stream, const Diagnostic *item)
{
    static const char *const labels[] = {
        [SEVERITY_ERROR] = N_("error"), [SEVERITY_WARNING] = N_("warning"), [SEVERITY_NOTE] = N_("note")};
    if (item->span.source)
        fprintf(stream, "%s:%zu:%zu: ", item->span.source->name, span_line(item->span), span_column(item->span));
    else
        fputs("imitak: ", stream);
    print_labelled(stream, _(labels[item->severity]), item->message);
    if (item->span.source)
        print_excerpt(stream, item->span);
    if (item->hint) {
        fputs("  ", stream);
        print_labelled(stream, _("hint"), item->hint);
    }
}

void diagnostics_print(Diagnostics *diagnostics, FILE *stream)
{
    while (diagnostics->printed < diagnostics->list.count)
        print_one(stream, &diagnostics->list.items[diagnostics->printed++]);
    const size_t omitted = diagnostics->omitted;
    if (omitted)
        fprintf(stream, P_("%zu more message is not shown\n", "%zu more messages are not shown\n", omitted), omitted);
    diagnostics->omitted = 0;
}

char *diagnostics_text(Diagnostics *diagnostics)
{
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (stream)
        diagnostics_print(diagnostics, stream);
    if (!stream || fclose(stream) != 0 || !text)
        memory_exhausted();
    return text;
}

static void send_items(Diagnostics *diagnostics, MessageListener listener)
{
    while (diagnostics->printed < diagnostics->list.count)
        listener.take_item(listener.data, &diagnostics->list.items[diagnostics->printed++]);
    if (!diagnostics->omitted)
        return;
    char *text = diagnostics_text(diagnostics);
    listener.take(listener.data, SEVERITY_NOTE, text);
    free(text);
}

/* The count of the messages that were left out goes with the last one. */
void diagnostics_send(Diagnostics *diagnostics, MessageListener listener)
{
    if (listener.take_item)
        send_items(diagnostics, listener);
    Diagnostic *items = diagnostics->list.items;
    const size_t count = diagnostics->list.count;
    for (size_t from = diagnostics->printed, to; from < count; from = diagnostics->printed = to) {
        for (to = from + 1; to < count && items[to].severity == SEVERITY_NOTE;)
            to++;
        Diagnostics one = {.list = {items, to, to}, .printed = from, .omitted = to == count ? diagnostics->omitted : 0};
        char *text = diagnostics_text(&one);
        listener.take(listener.data, items[from].severity, text);
        free(text);
    }
    diagnostics->omitted = 0;
}
