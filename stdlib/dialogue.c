/* Defines the functions that talk to the user. A text is cut at each {NAME} when the model is compiled. The pieces
 * become the call's Site.data, and the named values become further arguments, so they are computed before the call. */
#include "runtime/base/hash.h"
#include "runtime/base/number.h"
#include "runtime/run.h"
#include "stdlib/family.h"

#include <stdlib.h>
#include <string.h>

/* The routines of ASK and SAY take a condition, a number, and then the values that the text shows. */
enum { OPERAND_WHEN, OPERAND_NUMBER, OPERAND_VALUES, MAX_SHOWN_VALUES = MAX_ARGUMENTS - OPERAND_VALUES };

typedef struct {
    const char *pieces[MAX_SHOWN_VALUES + 1]; /* A value stands between each two pieces. */
    int value_count;
    size_t length; /* The pieces together are no longer than this. */
} Template;

/* Returns the text with its values filled in. The caller frees it. */
static char *fill_template(const Call *call)
{
    const Template *template = call->site->data;
    char *text = memory_alloc(template->length + (size_t) template->value_count * sizeof(NumberText) + 1, 1);
    char *end = stpcpy(text, template->pieces[0]);
    for (int i = 0; i < template->value_count; i++)
        end = stpcpy(stpcpy(end, number_short(call->arguments[OPERAND_VALUES + i]).text), template->pieces[i + 1]);
    return text;
}

static bool acts(const Call *call)
{
    return call->arguments[OPERAND_WHEN] != 0 && !call->run->starting;
}

enum { ASK_ANSWERED, ASK_ANSWER, ASK_CELLS };

static double ask(const Call *call)
{
    Cell *memory = call->memory;
    double value = memory[ASK_ANSWERED].bits ? memory[ASK_ANSWER].number : call->arguments[OPERAND_NUMBER];
    if (acts(call)) {
        char *text = fill_template(call);
        const uint64_t call_address = hash_number(call->site->address, call->site->first_element + call->element);
        if (run_ask(call->run, call_address, text, &value)) {
            memory[ASK_ANSWERED].bits = true;
            memory[ASK_ANSWER].number = value;
        }
        free(text);
    }
    return value;
}

static double say(const Call *call)
{
    if (acts(call)) {
        char *text = fill_template(call);
        run_say(call->run, text, call->arguments[OPERAND_NUMBER]);
        free(text);
    }
    return call->arguments[OPERAND_NUMBER];
}

static double pause_run(const Call *call)
{
    if (acts(call))
        call->run->paused = true;
    return call->arguments[OPERAND_WHEN];
}

static double stop_run(const Call *call)
{
    if (acts(call))
        call->run->last = true;
    return call->arguments[OPERAND_WHEN];
}

/* Returns the next name in braces, or NULL. A name is not empty and has no blank or brace; any other brace is just
 * text. */
static const char *find_name(const char *text, size_t *length)
{
    for (const char *open = strchr(text, '{'); open; open = strchr(open + 1, '{')) {
        *length = strcspn(open + 1, "{} ");
        if (*length > 0 && open[1 + *length] == '}')
            return open + 1;
    }
    return NULL;
}

static Term *expand_message(Expansion *expansion, const Routine *routine)
{
    Arena *arena = expansion->system->arena;
    const Argument *text = &expansion->arguments[1];
    Template *template = NEW(arena, Template);
    template->length = strlen(text->text);
    Term *operands[MAX_ARGUMENTS] = {
        [OPERAND_WHEN] = argument(expansion, 0), [OPERAND_NUMBER] = argument(expansion, 2)};

    const char *rest = text->text;
    size_t length;
    for (const char *name; (name = find_name(rest, &length)); rest = name + length + 1) {
        if (template->value_count == MAX_SHOWN_VALUES) {
            diagnose_error(expansion->diagnostics, text->span, _("a text may show at most %d values"),
                           MAX_SHOWN_VALUES);
            return term_invalid(expansion->system);
        }
        template->pieces[template->value_count] = arena_text(arena, rest, (size_t)(name - 1 - rest));
        operands[OPERAND_VALUES + template->value_count++] =
            expansion->lookup(expansion, arena_text(arena, name, length), text->span);
    }
    template->pieces[template->value_count] = arena_text(arena, rest, strlen(rest));
    expansion->system->interactive = true;
    return expansion_call(expansion, routine, template, OPERAND_VALUES + template->value_count, operands);
}

static Term *expand_pause(Expansion *expansion, const Routine *routine)
{
    expansion->system->interactive = true;
    return family_call_on_arguments(expansion, routine);
}

#define EFFECT(function) (&(const Routine){.call = (function), .impure = true})

static const Builtin builtins[] = {
    {"ASK", "when,\"text\",default", "ntn", BUILTIN_STEPPED, &(const Routine){.call = ask, .cells = ASK_CELLS},
     expand_message, .units = "_,_,a=a",
     .help =
         N_("Asks for a number on each step where when is not 0. It gives the last answer, and at first the default. "
            "{NAME} in the text shows that variable."),
     .example = "A ORDER.K=ASK(MOD(TIME,4)==0,\"How much shall we order?\",10)"},
    {"SAY", "when,\"text\",x", "ntn", BUILTIN_STEPPED, EFFECT(say), expand_message, .units = "_,_,a=a",
     .help = N_("Prints the time, the text and x on each step where when is not 0. It gives x."),
     .example = "A STOCK.K=SAY(TIME==5,\"The stock is\",100-TIME)"},
    {"PAUSE", "when", "n", BUILTIN_STEPPED, EFFECT(pause_run), expand_pause, .units = "_=_",
     .help = N_("Stops in the REPL on each step where when is not 0. It gives when."),
     .example = "A LOOK.K=PAUSE(TIME==5)"},
    {"STOP", "when", "n", BUILTIN_STEPPED, EFFECT(stop_run), .units = "_=_",
     .help = N_("Makes this step the last if when is not 0. It gives when."), .example = "A OVER.K=STOP(TIME^2>50)"},
};

const Family dialogue_family = {N_("Dialogue functions"), builtins, COUNT_OF(builtins)};
