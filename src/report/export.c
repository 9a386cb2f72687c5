/* Each file that XLWRITE names is an output of its own, with a section for each run that writes it. A model may come
 * from anyone, so the place where a name really leads, links followed, must be below the working directory. */
#include "src/report/export.h"

#include "runtime/base/confinement.h"
#include "runtime/base/i18n.h"
#include "src/report/file.h"
#include "src/report/output.h"
#include "src/report/report.h"
#include "src/report/request.h"

#include <string.h>

typedef struct {
    const char *path;
    Output *output;
    Section *section; /* This is NULL unless the present run writes this file. */
    VEC(Slot) slots;  /* Each column has a slot here, the time first. */
    TableCell *cells;
    size_t rows;
    bool begun;
    bool incomplete; /* Some run did not finish. */
} Export;

struct Exports {
    Arena *arena;
    bool several_runs;
    const char *const *reserved_paths;
    size_t reserved_count;
    Diagnostics *diagnostics;
    VEC(Export *) files;
    Map by_resolved_path;
};

Exports *exports_new(bool several_runs, const char *const *reserved_paths, size_t reserved_count,
                     Diagnostics *diagnostics)
{
    Arena *arena = arena_new();
    Exports *exports = NEW(arena, Exports);
    *exports = (Exports){.arena = arena,
                         .several_runs = several_runs,
                         .reserved_paths = reserved_paths,
                         .reserved_count = reserved_count,
                         .diagnostics = diagnostics};
    return exports;
}

static bool is_spreadsheet(const char *path)
{
    Format format;
    return output_format_of(path, &format) &&
           (format == FORMAT_WORKBOOK || format == FORMAT_CSV || format == FORMAT_TSV);
}

/* Returns why the request may not write to that path, or NULL if it may. */
static const char *refusal_reason(const Exports *exports, const System *system, const Request *request,
                                  const char *resolved)
{
    if (!confinement_allows(request->file))
        return confinement_cause();
    if (!resolved)
        return _("its folder does not exist");
    const char *here = file_resolve(exports->arena, ".");
    if (!here || strncmp(resolved, here, strlen(here) - 1) != 0)
        return _("it is not below the working directory");
    if (!is_spreadsheet(request->file) || !is_spreadsheet(resolved))
        return _("it is not an .xlsx, .csv or .tsv file");
    for (size_t i = 0; i < system->files_read.count; i++)
        if (file_is_same(resolved, system->files_read.items[i]))
            return _("the model reads its data from that file");
    for (size_t i = 0; i < exports->reserved_count; i++)
        if (file_is_same(resolved, exports->reserved_paths[i]))
            return _("another output of this run names that file too");
    return NULL;
}

/* Opens the file on its first use. Returns NULL after reporting why it cannot be written. */
static Export *find_export(Exports *exports, const System *system, const Request *request)
{
    const char *resolved = file_resolve(exports->arena, request->file);
    const char *cause = refusal_reason(exports, system, request, resolved);
    if (cause) {
        diagnose_error(exports->diagnostics, request->span, _("cannot write %s: %s"), request->file, cause);
        return NULL;
    }
    Export *export = map_get(&exports->by_resolved_path, resolved);
    if (export)
        return export;
    export = NEW(exports->arena, Export);
    export->path = arena_copy_string(exports->arena, request->file);
    export->output = output_open(&(OutputOptions){.paths = &export->path,
                                                  .path_count = 1,
                                                  .several_runs = exports->several_runs,
                                                  .backs_up = true,
                                                  .diagnostics = exports->diagnostics});
    if (!export->output)
        return NULL;
    VEC_PUSH(exports->arena, exports->files, export);
    map_put(&exports->by_resolved_path, exports->arena, resolved, export);
    return export;
}

static void add_column(Exports *exports, Export *export, const char *title, Slot slot)
{
    section_add_heading(export->section, (Heading){.title = title});
    VEC_PUSH(exports->arena, export->slots, slot);
}

static bool add_request(Exports *exports, const Model *model, const Request *request, const char *run_title)
{
    Export *export = find_export(exports, &model->system, request);
    if (!export)
        return false;
    if (!export->section) {
        export->section = section_new(run_title);
        export->slots.count = 0;
        add_column(exports, export, "TIME", model_slot(model, QUANTITY_TIME));
    }
    for (size_t i = 0; i < request->x->count; i++)
        add_column(exports, export, request_element_title(export->section->arena, request->x_title, request->x, i),
                   request->x->slot + (Slot)i);
    return true;
}

bool exports_begin_run(Exports *exports, const Model *model, size_t number)
{
    const char *title = exports->several_runs ? report_run_title(exports->arena, model, true, number) : NULL;
    bool allowed = true;
    for (size_t i = 0; i < model->system.requests.count; i++)
        if (model->system.requests.items[i].kind == REQUEST_EXPORT)
            allowed &= add_request(exports, model, &model->system.requests.items[i], title);

    for (size_t i = 0; i < exports->files.count; i++) {
        Export *export = exports->files.items[i];
        for (size_t j = 0; j < model->system.files_read.count; j++)
            output_protect(export->output, model->system.files_read.items[j],
                           _("the model reads its data from that file"));
        if (!allowed) {
            section_free(export->section);
            export->section = NULL;
        } else if (export->section) {
            export->cells = NEW_ARRAY(export->section->arena, TableCell, export->slots.count);
            export->begun = true;
            output_begin(export->output, export->section);
        }
    }
    return allowed;
}

bool exports_row(Exports *exports, const Run *run)
{
    bool written = true;
    for (size_t i = 0; i < exports->files.count; i++) {
        Export *export = exports->files.items[i];
        if (!export->section)
            continue;
        for (size_t j = 0; j < export->slots.count; j++)
            export->cells[j] = NUMBER_CELL(run->slots[export->slots.items[j]]);
        written &= output_row(export->output, export->cells);
        export->rows++;
    }
    return written;
}

bool exports_end_run(Exports *exports, const Run *run)
{
    for (size_t i = 0; i < exports->files.count; i++) {
        Export *export = exports->files.items[i];
        if (!export->section)
            continue;
        export->section->ending = run->failed ? ENDING_FAILED : run->last ? ENDING_FINISHED : ENDING_INTERRUPTED;
        export->incomplete |= export->section->ending != ENDING_FINISHED;
        output_end(export->output);
        export->section = NULL;
    }
    return true;
}

void exports_omit(Exports *exports, const char *title)
{
    for (size_t i = 0; i < exports->files.count; i++) {
        exports->files.items[i]->incomplete = true;
        output_omit(exports->files.items[i]->output, title);
    }
}

static bool close_export(const Exports *exports, const Export *export)
{
    const bool written = output_close(export->output);
    if (written && !export->incomplete && export->begun)
        diagnose_info(exports->diagnostics,
                      P_("XLWRITE wrote %zu row to %s", "XLWRITE wrote %zu rows to %s", export->rows), export->rows,
                      export->path);
    return written;
}

bool exports_close(Exports *exports)
{
    if (!exports)
        return true;
    bool written = true;
    for (size_t i = 0; i < exports->files.count; i++)
        written &= close_export(exports, exports->files.items[i]);
    arena_free(exports->arena);
    return written;
}

void exports_abandon(Exports *exports)
{
    if (!exports)
        return;
    for (size_t i = 0; i < exports->files.count; i++)
        output_abandon(exports->files.items[i]->output);
    arena_free(exports->arena);
}
