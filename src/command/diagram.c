/* imitak diagram: the model's picture, in the job's stream or in files. Each form is made at most once. */
#include "src/command/command.h"

#include "runtime/base/i18n.h"
#include "src/report/diagram/diagram.h"
#include "src/session/loops/causal.h"
#include "src/session/results.h"

#include <string.h>
#include <strings.h>

typedef enum { FORM_DOT, FORM_SVG, FORM_COUNT } DiagramFormat;

/* FORM_COUNT if the extension is none of ours. */
static DiagramFormat form_of(const char *path)
{
    const char *extension = file_extension(path);
    if (strcasecmp(extension, ".dot") == 0 || strcasecmp(extension, ".gv") == 0)
        return FORM_DOT;
    return strcasecmp(extension, ".svg") == 0 ? FORM_SVG : FORM_COUNT;
}

static bool write_file(Job *job, const char *path, const char *text)
{
    OutputFile *file = results_open_file(job, path);
    if (!file)
        return false;
    fputs(text, file->stream);
    file_check(file);
    return file_close(file, true);
}

Status command_diagram(const Options *options, Job *job)
{
    const bool prints = job->request.stream != NULL;
    const DiagramFormat printed = strcmp(options->format, "svg") == 0 ? FORM_SVG : FORM_DOT;
    bool wanted[FORM_COUNT] = {false};
    wanted[printed] = prints;
    for (size_t i = 0; i < options->outputs.count; i++) {
        const DiagramFormat form = form_of(options->outputs.items[i]);
        if (form == FORM_COUNT) {
            diagnose_error(job->diagnostics, NO_SPAN, _("a diagram cannot be written to %s"),
                           options->outputs.items[i]);
            diagnose_hint(job->diagnostics, _("end the name with .svg or .dot"));
            return STATUS_WRONG_CALL;
        }
        wanted[form] = true;
    }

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
    for (DiagramFormat form = 0; form < FORM_COUNT; form++)
        if (wanted[form] &&
            !(texts[form] = (form == FORM_SVG ? diagram_svg : diagram_dot)(model, &part, job->arena, job->diagnostics)))
            return STATUS_FAULT;

    if (prints)
        fputs(texts[printed], job->request.stream);
    bool written = true;
    for (size_t i = 0; i < options->outputs.count; i++)
        written &= write_file(job, options->outputs.items[i], texts[form_of(options->outputs.items[i])]);
    return written ? STATUS_DONE : STATUS_FAULT;
}
