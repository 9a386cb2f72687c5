/* Plans one run. It takes the model, applies the cards that affect this run in the order of the file, and then applies
 * the overrides. Those cards are the run's own, those of the runs that it edits, and the lasting ones of any earlier
 * run. A lasting card that was wrong in its own run is passed over, so that one mistake spoils only one run. */
#include "src/compile/program/plan_builder.h"

#include "grammar/parse.h"
#include "runtime/base/i18n.h"
#include "runtime/base/name.h"
#include "src/compile/quantity.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A plan reserves room for this many PRINT and PLOT statements beyond its entries, so that adding them seldom copies
 * the whole vector. */
enum { RESERVED_OUTPUT_STATEMENTS = 64 };

typedef struct {
    size_t at;
    const Deck *deck; /* It is NULL for a card that is chosen only because it is a lasting change. */
} RerunCard;

typedef struct {
    const Program *program;
    const Deck *deck;
    PlanBuilder builder;
    VEC(RerunCard) cards;
} Planner;

static bool is_output(const Statement *statement)
{
    const StatementKind kind = statement->kind;
    return kind == STATEMENT_PRINT || kind == STATEMENT_PLOT || kind == STATEMENT_SHOW;
}

/* Tells whether a statement goes into a plan in the order of the file. Output statements are added at the end. */
static bool is_content(const Statement *statement)
{
    return statement->kind != STATEMENT_RUN && statement->kind != STATEMENT_EDIT && !is_output(statement);
}

static void add_model(Planner *planner)
{
    const Program *program = planner->program;
    for (size_t i = 0; i < program->decks.items[0]->to; i++) {
        parse_report(program->statements.items[i], planner->builder.diagnostics);
        if (is_content(program->statements.items[i]))
            plan_builder_add(&planner->builder, program->statements.items[i]);
    }
}

/* A card may be chosen both with its deck and as a lasting change. The former sorts first, and the latter is then
 * skipped. */
static int compare_cards(const void *left, const void *right)
{
    const RerunCard *a = left, *b = right;
    return a->at != b->at ? (a->at > b->at) - (a->at < b->at) : !a->deck - !b->deck;
}

/* Counts the changes that stand before a position in Program.statements. */
static size_t count_before(const LastingChanges *changes, size_t place)
{
    size_t low = 0, high = changes->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (changes->items[middle] < place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void choose_cards(Planner *planner)
{
    const Program *program = planner->program;
    Arena *arena = planner->builder.arena;
    for (const Deck *deck = planner->deck; deck && deck != program->decks.items[0]; deck = deck->parent)
        for (size_t i = deck->from; i < deck->to; i++)
            VEC_PUSH(arena, planner->cards, (RerunCard){i, deck});
    for (size_t i = 0; i < program->lasting_changes.count; i++) {
        const LastingChanges *changes = program->lasting_changes.items[i];
        const size_t count = count_before(changes, planner->deck->from);
        if (count)
            VEC_PUSH(arena, planner->cards, (RerunCard){changes->items[count - 1], NULL});
    }
    if (planner->cards.count)
        qsort(planner->cards.items, planner->cards.count, sizeof(RerunCard), compare_cards);
}

static void apply_lasting(PlanBuilder *builder, const Statement *statement)
{
    if (statement->kind == STATEMENT_DATA && plan_builder_has_name(builder, statement->target->name.key))
        plan_builder_change(builder, statement);
    else
        diagnose_warning(builder->diagnostics, statement->span, _("this change cannot be carried into later runs"));
}

static void apply_own(PlanBuilder *builder, const Deck *deck, const Statement *statement)
{
    parse_report(statement, builder->diagnostics);
    if (!is_content(statement))
        return;
    if (statement->kind == STATEMENT_FAULTY) {
        if (deck->edits && statement->name.text && !plan_builder_has_name(builder, statement->name.key))
            plan_builder_add(builder, statement);
    } else if (deck->edits || statement->kind == STATEMENT_METHOD ||
               (statement->table && statement->kind == STATEMENT_EQUATION)) {
        plan_builder_edit(builder, statement);
    } else if (statement->kind == STATEMENT_DATA) {
        plan_builder_change(builder, statement);
    } else {
        diagnose_error(builder->diagnostics, statement->span,
                       _("a rerun may change only constants, lists, initial values and output"));
        diagnose_hint(builder->diagnostics,
                      _("to change the model, begin the rerun with EDIT and an earlier run's title"));
    }
}

static void apply_cards(Planner *planner)
{
    for (size_t i = 0; i < planner->cards.count; i++) {
        const RerunCard card = planner->cards.items[i];
        const Statement *statement = planner->program->statements.items[card.at];
        planner->builder.deck = card.deck;
        if (card.deck)
            apply_own(&planner->builder, card.deck, statement);
        else if (i == 0 || planner->cards.items[i - 1].at != card.at)
            apply_lasting(&planner->builder, statement);
    }
}

static Source *override_source(Arena *arena, Override override)
{
    return source_new(arena, override.origin, override.text, strlen(override.text));
}

static void set_quantity(PlanBuilder *builder, Override override, Quantity quantity)
{
    Expr *value = parse_expression(override_source(builder->arena, override), builder->arena, builder->diagnostics);
    if (!value)
        return;
    const char *name = quantity_names[quantity][0];
    Expr *target = NEW(builder->arena, Expr);
    *target = expr_of_name((Name){name, name, value->span});
    Statement *data = NEW(builder->arena, Statement);
    *data = (Statement){.kind = STATEMENT_DATA, .span = value->span, .target = target, .value = value};
    plan_builder_change(builder, data);
}

static void set_method(PlanBuilder *builder, Override override)
{
    const Source *source = override_source(builder->arena, override);
    const Span span = {source, 0, (uint32_t)source->length};
    const Name name = {source->text, name_key(builder->arena, source->text, source->length), span};
    const Statement method = {.kind = STATEMENT_METHOD, .span = span, .name = name};
    plan_builder_edit(builder, arena_copy(builder->arena, &method, 1, sizeof method));
}

static void apply_change_files(PlanBuilder *builder, const Program *program)
{
    for (size_t i = 0; i < program->changes.count; i++)
        for (const Statement *change = program->changes.items[i]; change; change = change->next) {
            parse_report(change, builder->diagnostics);
            if (change->kind == STATEMENT_DATA)
                plan_builder_change(builder, change);
        }
}

static void apply_overrides(PlanBuilder *builder, const Import *import, const Overrides *overrides)
{
    for (size_t i = 0; i < overrides->sets.count; i++) {
        const Override set = overrides->sets.items[i];
        const Source *source = override_source(
            builder->arena, (Override){import_respell(import, set.text, true, builder->arena), set.origin});
        for (const Statement *data = parse_data(source, builder->arena, builder->diagnostics); data;
             data = data->next) {
            import_rename(import, data->target, builder->arena);
            import_rename(import, data->value, builder->arena);
            plan_builder_change(builder, data);
        }
    }
    if (overrides->method.text)
        set_method(builder, overrides->method);
    if (overrides->until.text)
        set_quantity(builder, overrides->until, QUANTITY_LENGTH);
    if (overrides->every.text) {
        set_quantity(builder, overrides->every, QUANTITY_PRINT_PERIOD);
        set_quantity(builder, overrides->every, QUANTITY_PLOT_PERIOD);
    }
}

static bool is_output_of_kind(const Statement *statement, StatementKind output)
{
    return statement->kind == output || statement->kind == STATEMENT_SHOW;
}

/* A name with brackets may be a function's, which only the compiler knows. */
static bool names_are_known(PlanBuilder *builder, const Statement *output)
{
    for (const Item *item = output->items; item; item = item->next)
        if (item->value->kind == EXPR_NAME && !item->value->brackets &&
            !plan_builder_has_name(builder, item->value->name.key))
            return false;
    return true;
}

static bool has_usable_output(Planner *planner, const Deck *deck, StatementKind output)
{
    const bool own = deck == planner->deck || deck == planner->program->decks.items[0];
    bool any = false;
    for (size_t i = deck->from; i < deck->to; i++) {
        const Statement *statement = planner->program->statements.items[i];
        if (is_output_of_kind(statement, output) && !own && !names_are_known(&planner->builder, statement))
            return false;
        any |= is_output_of_kind(statement, output);
    }
    return any;
}

/* Adds the PRINT or the PLOT statements of the latest deck that has some whose names this run knows. */
static void add_output(Planner *planner, StatementKind output, Plan *plan)
{
    Arena *arena = planner->builder.arena;
    const Deck *deck = planner->deck;
    while (deck && !has_usable_output(planner, deck, output))
        deck = output == STATEMENT_PRINT ? deck->earlier_print : deck->earlier_plot;
    for (size_t i = deck ? deck->from : 0; deck && i < deck->to; i++)
        if (is_output_of_kind(planner->program->statements.items[i], output)) {
            Statement *copy = arena_copy(arena, planner->program->statements.items[i], 1, sizeof *copy);
            copy->kind = output;
            VEC_PUSH(arena, plan->statements, copy);
        }
}

static void add_print_override(PlanBuilder *builder, const Import *import, const Overrides *overrides, Plan *plan)
{
    const Override override = overrides->print;
    plan->print_all = strcasecmp(override.text, "all") == 0;
    plan->print_constants = overrides->constants;
    if (plan->print_all)
        return;
    const Source *source = override_source(
        builder->arena, (Override){import_respell(import, override.text, false, builder->arena), override.origin});
    Statement *print = NEW(builder->arena, Statement);
    *print = (Statement){.kind = STATEMENT_PRINT, .span = {source, 0, (uint32_t)source->length}};
    print->items = parse_print_list(source, builder->arena, builder->diagnostics);
    for (const Item *item = print->items; item; item = item->next)
        import_rename(import, item->value, builder->arena);
    if (print->items)
        VEC_PUSH(builder->arena, plan->statements, print);
}

const char *program_respell(const Program *program, const char *text, Arena *arena)
{
    return import_respell(&program->import, text, true, arena);
}

const char *program_respell_to_read(const Program *program, const char *text, Arena *arena)
{
    return import_respell(&program->import, text, false, arena);
}

const Expr *program_parse_outcome(const Program *program, Override typed, Arena *arena, Diagnostics *diagnostics)
{
    typed.text = program_respell_to_read(program, typed.text, arena);
    Expr *expr = parse_expression(override_source(arena, typed), arena, diagnostics);
    import_rename(&program->import, expr, arena);
    return expr;
}

Plan program_plan(const Program *program, size_t run, const Overrides *overrides, Arena *arena,
                  Diagnostics *diagnostics)
{
    const size_t errors = diagnostics->errors;
    Planner planner = {.program = program,
                       .deck = program->decks.items[program->skipped_decks + run],
                       .builder = {.arena = arena, .scratch = arena_new_child(arena), .diagnostics = diagnostics}};
    add_model(&planner);
    choose_cards(&planner);
    apply_cards(&planner);
    /* A foreign model with an error has no statements, so each change and column would be one more error. */
    const bool is_foreign = dialect_is_foreign(program->dialect), is_lost = is_foreign && diagnostics->errors > errors;
    overrides = is_lost ? NULL : overrides;
    if (!is_lost)
        apply_change_files(&planner.builder, program);
    if (overrides)
        apply_overrides(&planner.builder, &program->import, overrides);

    Plan plan = {.title = program->title, .run_title = planner.deck->title, .data = program->data};
    VEC_RESERVE(arena, plan.statements, planner.builder.entries.count + RESERVED_OUTPUT_STATEMENTS);
    plan_builder_finish(&planner.builder, &plan);
    if (overrides && overrides->print.text) {
        add_print_override(&planner.builder, &program->import, overrides, &plan);
    } else {
        add_output(&planner, STATEMENT_PRINT, &plan);
        add_output(&planner, STATEMENT_PLOT, &plan);
    }
    arena_free(planner.builder.scratch);
    if (overrides)
        plan.outcomes = overrides->outcomes;
    plan.is_foreign = is_foreign;
    plan.excuses_units = is_foreign && !program->options.checks_foreign_units;
    plan.faulty = diagnostics->errors > errors;
    return plan;
}
