#include "src/compile/scheme/stations.h"

#include "src/compile/scheme/dependencies.h"
#include "src/compile/scheme/exits.h"
#include "src/compile/scheme/needs.h"

Intake stations_add(SchemeBuilder *builder, Station station, const Clauses *clauses, int otherwise)
{
    Scheme *scheme = builder->scheme;
    station.object = clauses->object;
    station.queue = station.kind == STATION_SERVE ? scheme->queue_count++ : -1;
    station.interrupted_queue = -1;
    station.delay = clauses_formula(builder, clauses, KEYWORD_DELAY);
    station.condition = clauses_tracked_formula(builder, clauses, KEYWORD_WHEN);
    station.batch = clauses_tracked_formula(builder, clauses, KEYWORD_BATCH);
    station.leave = clauses_tracked_formula(builder, clauses, KEYWORD_LEAVE);
    station.match = clauses_formula(builder, clauses, KEYWORD_MATCH);
    needs_read(builder, clauses, KEYWORD_FROM, &station.parts);
    needs_read(builder, clauses, KEYWORD_USE, &station.uses);
    needs_read(builder, clauses, KEYWORD_HOLD, &station.uses);
    needs_read(builder, clauses, KEYWORD_KEEP, &station.keeps);
    needs_read(builder, clauses, KEYWORD_FREE, &station.frees);
    needs_add_user(builder, clauses, &station.uses);
    station.exit = exits_read(builder, clauses, station.span, otherwise);
    station.alternative = exits_read_alternative(builder, clauses);
    station.selective = station.condition && station.condition->reads_signal;
    station.groups_by_demand = needs_are_computed(&station.uses);
    clauses_check_minimum(builder, clauses, KEYWORD_DELAY, 0);
    clauses_check_minimum(builder, clauses, KEYWORD_PATIENCE, 0);
    clauses_check_minimum(builder, clauses, KEYWORD_BATCH, 1);

    const Expr *const *values = clauses->values;
    VEC_PUSH(builder->arena, builder->station_texts,
             (StationText){values[KEYWORD_WHEN], values[KEYWORD_BATCH], values[KEYWORD_FREE], values[KEYWORD_LEAVE]});
    VEC_PUSH(builder->arena, scheme->stations, station);
    builder_object(builder, clauses->object)->stations.count++;
    return (Intake){(int)scheme->stations.count - 1, station.queue,
                    clauses_formula(builder, clauses, KEYWORD_PATIENCE)};
}

ActionOwner stations_action_owner(const SchemeBuilder *builder, int station, uint64_t address)
{
    Station *own = &builder->scheme->stations.items[station];
    return (ActionOwner){own->kind == STATION_RECEIVE ? NULL : &own->on_start, &own->exit.assignments, address, true};
}

ActionOwner stations_add_failure(SchemeBuilder *builder, const Statement *statement, int object)
{
    static const Keyword keys[] = {KEYWORD_UPTIME,   KEYWORD_REPAIR, KEYWORD_WHEN, KEYWORD_USE,
                                   KEYWORD_PRIORITY, KEYWORD_WORK,   KEYWORD_NONE};
    static const Keyword fates[] = {KEYWORD_RESUME, KEYWORD_RESTART, KEYWORD_LOSE, KEYWORD_NONE};
    Scheme *scheme = builder->scheme;
    const Clauses clauses = clauses_read(builder, statement, KEYWORD_FAIL, keys, object, 0);
    for (const Keyword *key = keys; *key; key++) {
        if (clauses.values[*key] && *key != KEYWORD_WORK)
            dependencies_refuse_signal(builder, clauses.values[*key]);
        if (*key != KEYWORD_UPTIME && *key != KEYWORD_REPAIR)
            continue;
        clauses_require(builder, statement, KEYWORD_FAIL, &clauses, *key);
        clauses_check_minimum(builder, &clauses, *key, 0);
    }
    Failure failure = {.span = statement->span, .object = object};
    failure.uptime = clauses_formula(builder, &clauses, KEYWORD_UPTIME);
    failure.repair = clauses_formula(builder, &clauses, KEYWORD_REPAIR);
    failure.condition = clauses_tracked_formula(builder, &clauses, KEYWORD_WHEN);
    failure.priority = clauses_formula(builder, &clauses, KEYWORD_PRIORITY);
    failure.work = clauses_choice(builder, &clauses, KEYWORD_WORK, fates);
    needs_read(builder, &clauses, KEYWORD_USE, &failure.uses);
    needs_add_user(builder, &clauses, &failure.uses);
    if (failure.priority)
        clauses_require(builder, statement, KEYWORD_PRIORITY, &clauses, KEYWORD_USE);
    VEC_PUSH(builder->arena, scheme->failures, failure);
    builder_object(builder, object)->failures.count++;
    Failure *added = &scheme->failures.items[scheme->failures.count - 1];
    return (ActionOwner){&added->on_start, &added->assignments, clauses.address, false};
}
