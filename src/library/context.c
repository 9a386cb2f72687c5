#include "src/library/context.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"

#include <fenv.h>
#include <stdlib.h>
#include <string.h>

static const ImitakSeverity severities[] = {
    [SEVERITY_ERROR] = IMITAK_ERROR, [SEVERITY_WARNING] = IMITAK_WARNING, [SEVERITY_NOTE] = IMITAK_NOTE};

const char *imitak_version(void)
{
    return PACKAGE_VERSION;
}

/* The runtime finds faults by the processor's flags, and must round to nearest to give the same bits everywhere. So
 * work is done in the default floating-point environment, and the host gets its own back, with its traps and its
 * flags. */
bool library_compute(void (*work)(void *data), void *data)
{
    fenv_t hosts;
    feholdexcept(&hosts);
    fesetenv(FE_DFL_ENV);
    const bool had_memory = memory_guard(work, data);
    fesetenv(&hosts);
    return had_memory;
}

/* If the environment names a locale that is not installed, messages are in English, as the program's are. */
ImitakContext *imitak_context_new(void)
{
    ImitakContext *context = calloc(1, sizeof *context);
    if (!context)
        return NULL;
    const locale_t users = newlocale(LC_MESSAGES_MASK | LC_CTYPE_MASK, "", (locale_t)0);
    context->locale = users ? users : newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return context;
}

static void forget_call(ImitakContext *context)
{
    free(context->report);
    diagnostics_free(context->diagnostics);
    arena_free(context->arena);
    context->report = NULL;
    context->diagnostics = NULL;
    context->arena = NULL;
    context->exhausted = false;
    memset(&context->messages, 0, sizeof context->messages);
}

void imitak_context_free(ImitakContext *context)
{
    if (!context)
        return;
    forget_call(context);
    if (context->locale)
        freelocale(context->locale);
    free(context);
}

static void take_message(void *data, Severity severity, const char *text)
{
    ImitakContext *context = data;
    const size_t length = strlen(text);
    const char *line = arena_text(context->arena, text, length - (length && text[length - 1] == '\n'));
    VEC_PUSH(context->arena, context->messages, (ContextMessage){severities[severity], line});
}

MessageListener context_listener(ImitakContext *context)
{
    return (MessageListener){.take = take_message, .data = context};
}

const char *imitak_message(const ImitakContext *context, size_t index, ImitakSeverity *severity)
{
    if (index >= context->messages.count + context->exhausted)
        return NULL;
    const ContextMessage message = index < context->messages.count ? context->messages.items[index]
                                                                   : (ContextMessage){IMITAK_ERROR, _("out of memory")};
    if (severity)
        *severity = message.severity;
    return message.text;
}

ImitakStatus context_refuse(ImitakContext *context, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vprintf(context->arena, format, arguments);
    va_end(arguments);
    diagnose_error(context->diagnostics, NO_SPAN, "%s", text);
    return IMITAK_REFUSED;
}

typedef struct {
    ImitakContext *context;
    ContextWork *work;
    void *data;
    ImitakStatus status;
} ContextCall;

static void perform(void *data)
{
    ContextCall *call = data;
    ImitakContext *context = call->context;
    context->arena = arena_new();
    context->diagnostics = diagnostics_new();
    call->status = call->work(context, call->data);
    diagnostics_send(context->diagnostics, context_listener(context));
}

ImitakStatus context_call(ImitakContext *context, ContextWork *work, void *data)
{
    forget_call(context);
    ContextCall call = {context, work, data, IMITAK_OK};
    const locale_t hosts = uselocale(context->locale);
    context->exhausted = !library_compute(perform, &call) || call.status == IMITAK_NO_MEMORY;
    uselocale(hosts);
    if (call.status == IMITAK_INTERRUPTED)
        context->interrupt = 0;
    return context->exhausted ? IMITAK_NO_MEMORY : call.status;
}

int library_describe(const Diagnostics *diagnostics, size_t index, ImitakDiagnostic *diagnostic)
{
    if (index >= diagnostics->list.count)
        return 0;
    const Diagnostic *item = &diagnostics->list.items[index];
    *diagnostic = (ImitakDiagnostic){
        .severity = severities[item->severity],
        .file = item->span.source ? item->span.source->name : NULL,
        .line = span_line(item->span),
        .column = span_column(item->span),
        .message = item->message,
        .hint = item->hint,
    };
    return 1;
}
