/* Finds the data files that a program names. Any text that is the name of one counts, since a macro may pass it on
 * to XLREAD. */
#include "src/compile/program/internal.h"

#include "stdlib/data/cache.h"

#include <string.h>

static void search_exprs(DataPaths *paths, const Expr *expr, bool written, Arena *arena)
{
    for (; expr; expr = expr->next) {
        if (expr->kind == EXPR_TEXT && !written && sheet_format(expr->name.text) != SHEET_UNKNOWN) {
            const char *path = source_path_beside(arena, expr->span.source, expr->name.text);
            VEC_PUSH(arena, *paths, path);
        }
        search_exprs(paths, expr->first, expr->kind == EXPR_NAME && strcmp(expr->name.key, "XLWRITE") == 0, arena);
    }
}

static void search_statements(DataPaths *paths, const Statement *statement, Arena *arena)
{
    for (; statement; statement = statement->next) {
        search_exprs(paths, statement->target, false, arena);
        search_exprs(paths, statement->value, false, arena);
        search_statements(paths, statement->body, arena);
        for (const Item *item = statement->items; item; item = item->next)
            search_exprs(paths, item->value, false, arena);
        for (const Clause *clause = statement->clauses; clause; clause = clause->next) {
            search_exprs(paths, clause->element, false, arena);
            search_exprs(paths, clause->value, false, arena);
        }
    }
}

DataPaths program_data_paths(const Program *program, Arena *arena)
{
    DataPaths paths = {0};
    const SuppliedData *supplied = data_cache_supplied_data(program->data);
    for (size_t i = 0; i < supplied->paths.count; i++)
        VEC_PUSH(arena, paths, supplied->paths.items[i]);
    for (size_t i = 0; i < program->import.files.count; i++)
        VEC_PUSH(arena, paths, program->import.files.items[i]);
    for (size_t i = 0; i < program->files.count; i++)
        search_statements(&paths, program->files.items[i], arena);
    return paths;
}
