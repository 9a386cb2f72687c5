#include "src/cli/repl/edition.h"

Edition *edition_new(Program *program, size_t run, const Overrides *overrides)
{
    Arena *arena = arena_new();
    Edition *edition = NEW(arena, Edition);
    *edition = (Edition){arena, program, .diagnostics = diagnostics_new()};
    const size_t last = program_run_count(program) - 1;
    edition->plan = program_plan(program, run < last ? run : last, overrides, arena, edition->diagnostics);
    edition->model = compile_for_probes(&edition->plan, arena, edition->diagnostics, &edition->compiler);
    return edition;
}

void edition_free(Edition *edition)
{
    if (!edition)
        return;
    diagnostics_free(edition->diagnostics);
    program_free(edition->program);
    arena_free(edition->arena);
}

size_t edition_mistakes(const Edition *edition)
{
    return edition->diagnostics->errors - edition->diagnostics->lacks;
}
