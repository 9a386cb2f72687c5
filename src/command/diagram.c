/* imitak diagram: the model's picture, in the job's stream or in files. It is laid out at most once. */
#include "src/command/command.h"

#include "runtime/base/i18n.h"
#include "src/report/diagram/diagram.h"
#include "src/report/format/rsvg.h"
#include "src/session/loops/causal.h"
#include "src/session/results.h"

#include <string.h>
#include <strings.h>

/* The last two are made from the SVG. */
typedef enum { FORM_DOT, FORM_SVG, FORM_PNG, FORM_PDF, FORM_COUNT } DiagramFormat;

/* FORM_COUNT if the extension is none of ours. */
static DiagramFormat form_of(const char *path)
{
    static const char *const extensions[FORM_COUNT] = {".dot", ".svg", ".png", ".pdf"};
    const char *extension = file_extension(path);
    DiagramFormat form = FORM_DOT;
    while (form < FORM_COUNT && strcasecmp(extension, extensions[form]) != 0)
        form++;
    return strcasecmp(extension, ".gv") == 0 ? FORM_DOT : form;
}

static bool write_file(Job *job, const char *path, const char *const *texts)
{
    const DiagramFormat form = form_of(path);
    OutputFile *file = results_open_file(job, path);
    if (!file)
        return false;
    const char *fault = NULL;
    if (form == FORM_PNG)
        fault = rsvg_put_png(texts[FORM_SVG], file->stream, job->arena);
    else if (form == FORM_PDF)
        fault = rsvg_put_pdf(&texts[FORM_SVG], 1, file->stream, job->arena);
    else
        fputs(texts[form], file->stream);
    file_check(file);
    if (!fault)
        return file_close(file, true);
    file_report(job->diagnostics, path, fault);
    file_discard(file);
    return false;
}

/* Marks the forms that the files need. Returns false after an error. */
static bool find_forms(const Words *paths, bool *wanted, Diagnostics *diagnostics)
{
    for (size_t i = 0; i < paths->count; i++) {
        const DiagramFormat form = form_of(paths->items[i]);
        if (form == FORM_COUNT) {
            diagnose_error(diagnostics, NO_SPAN, _("a diagram cannot be written to %s"), paths->items[i]);
            diagnose_hint(diagnostics, _("end the name with .svg, .png, .pdf or .dot"));
            return false;
        }
        wanted[form] = true;
        wanted[FORM_SVG] |= form != FORM_DOT;
    }
    return true;
}

Status command_diagram(const Options *options, Job *job)
{
    const bool prints = job->request.stream != NULL;
    const DiagramFormat printed = strcmp(options->format, "svg") == 0 ? FORM_SVG : FORM_DOT;
    bool wanted[FORM_COUNT] = {false};
    wanted[printed] = prints;
    if (!find_forms(&options->outputs, wanted, job->diagnostics))
        return STATUS_WRONG_CALL;
    if ((wanted[FORM_PNG] || wanted[FORM_PDF]) && !rsvg_check(job->diagnostics))
        return STATUS_FAULT;

    const Model *model = job_load(job);
    if (!model)
        return STATUS_FAULT;
    const bool is_causal = options->causal || options->loop;
    const CausalDiagram *causal = is_causal ? causal_diagram_find(job, options->loop) : NULL;
    if (is_causal && !causal)
        return STATUS_FAULT;
    const DiagramOptions part = {.causal = causal,
                                 .around = options->around,
                                 .depth = options->depth,
                                 .size_hint = _("draw a part of the model with --around NAME")};
    const char *texts[FORM_COUNT] = {NULL};
    for (DiagramFormat form = 0; form <= FORM_SVG; form++)
        if (wanted[form] &&
            !(texts[form] = (form == FORM_SVG ? diagram_svg : diagram_dot)(model, &part, job->arena, job->diagnostics)))
            return STATUS_FAULT;

    if (prints)
        fputs(texts[printed], job->request.stream);
    bool written = true;
    for (size_t i = 0; i < options->outputs.count; i++)
        written &= write_file(job, options->outputs.items[i], texts);
    return written ? STATUS_DONE : STATUS_FAULT;
}
