/* The second stage of compiling a scheme: takes its parts in turn. */
#include "runtime/base/i18n.h"
#include "src/compile/scheme/dependencies.h"
#include "src/compile/scheme/exits.h"
#include "src/compile/scheme/links.h"
#include "src/compile/scheme/lint.h"
#include "src/compile/scheme/nodes.h"
#include "src/compile/scheme/reach.h"
#include "src/compile/scheme/sharing.h"
#include "src/compile/scheme/sources.h"
#include "src/compile/scheme/stores.h"
#include "src/compile/scheme/waitlists.h"
#include "src/compile/scheme/wiring.h"

/* Any condition is asked after each event. */
static void read_finish(SchemeBuilder *builder, const Statement *statement)
{
    const char *word = builder_word(builder, KEYWORD_FINISH);
    if (builder->scheme->tallies.first == 1 && !builder->scheme->sources.count) {
        diagnose_error(builder->diagnostics, statement->span, _("%s ends the run of a scheme, and this model has none"),
                       word);
        diagnose_hint(builder->diagnostics, _("equations end a run with STOP, as in A DONE.K=STOP(X.K>100)"));
        diagnose_incomplete(builder->diagnostics);
    }
    if (expr_is_number(statement->value)) {
        diagnose_error(builder->diagnostics, statement->value->span, _("%s takes a condition, not a number"), word);
        diagnose_hint(builder->diagnostics,
                      _("to end at a count, write %s SERVED(%s)>=100; to end at a time, give ДЛИНА (LENGTH)"), word,
                      builder->scheme->objects.items->name);
    }
    dependencies_refuse_signal(builder, statement->value);
    const Formula *condition = clauses_number(builder, statement->value, word, clauses_next_address(builder, "FINISH"));
    const unsigned dependencies = clauses_dependencies(builder, statement->value, condition, 0) | DEPENDS_ON_EVENTS;
    VEC_PUSH(builder->arena, builder->scheme->finish_conditions, (FinishCondition){condition, dependencies});
}

static void read_objects(SchemeBuilder *builder)
{
    for (int i = 1; i < (int)builder->scheme->objects.count; i++) {
        const ObjectKind kind = builder_object(builder, i)->kind;
        if (kind == OBJECT_AGGREGATE)
            nodes_read_aggregate(builder, i);
        else if (kind == OBJECT_ACTIVITY)
            nodes_read_activity(builder, i);
        else if (kind == OBJECT_RESOURCE)
            stores_read_resource(builder, i);
    }
    for (size_t i = 0; i < builder->plan->statements.count; i++)
        if (builder->plan->statements.items[i]->kind == STATEMENT_FINISH)
            read_finish(builder, builder->plan->statements.items[i]);
}

static void read_links(SchemeBuilder *builder)
{
    const size_t errors = builder->diagnostics->errors;
    Links written = {0};
    EmptyContacts empty_contacts = {0};
    builder->links_valid = !builder->plan->faulty;
    links_read(builder, &written, &empty_contacts);
    wiring_connect(builder, &written, &empty_contacts);
    builder->links_valid &= builder->diagnostics->errors == errors;

    builder->chosen_outputs = NEW_ARRAY(builder->arena, ChosenOutputs, builder->scheme->aggregate_count);
    for (int i = 0; i < builder->scheme->aggregate_count; i++)
        builder->chosen_outputs[i].chosen = NEW_ARRAY(builder->arena, bool, builder_object(builder, i)->output_count);
}

bool scheme_compile(Compiler *compiler, SchemeBuilder *builder)
{
    Scheme *scheme = builder->scheme;
    const size_t errors = builder->diagnostics->errors;
    builder->need_places = NEW_ARRAY(builder->arena, int, scheme->objects.count + scheme->types.count + 1);
    builder->intakes = NEW_ARRAY(builder->arena, Intake, scheme->types.count + 1);
    for (size_t type = 0; type <= scheme->types.count; type++)
        builder->intakes[type] = NO_INTAKE;
    read_links(builder);
    sources_read(builder);
    read_objects(builder);
    if (builder->links_valid && builder->diagnostics->errors == errors) {
        sharing_analyse(builder);
        exits_check(builder);
        scheme_lint(builder);
        reach_find(builder);
        waitlists_make(builder);
    }

    scheme->finite = scheme->sources.count > 0 || scheme->aggregate_count > 1;
    for (size_t i = 0; i < scheme->sources.count; i++)
        scheme->finite &= scheme->sources.items[i].count || scheme->sources.items[i].until;
    compiler_model(compiler)->scheme = scheme;
    return scheme->finite || scheme->finish_conditions.count;
}
