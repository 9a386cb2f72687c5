#include "src/cli/results.h"

#include "runtime/base/i18n.h"

#include <ctype.h>
#include <string.h>

static bool is_harmless(const char *word)
{
    for (const char *at = word; *at; at++)
        if (!(*at & 0x80) && !isalnum((unsigned char)*at) && !strchr("%+,-./:=@_", *at))
            return false;
    return *word != '\0';
}

const char *shell_word(Arena *arena, const char *word)
{
    if (is_harmless(word))
        return word;
    char *quoted = arena_alloc(arena, 4 * strlen(word) + 3, 1), *end = quoted;
    *end++ = '\'';
    for (; *word; word++)
        if (*word == '\'')
            end = stpcpy(end, "'\\''");
        else
            *end++ = *word;
    *end = '\'';
    return quoted;
}

static const char *command_line(const Job *job)
{
    VEC(char) line = {0};
    for (size_t i = 0; i <= job->options.call.count; i++) {
        const char *word = i ? shell_word(job->arena, job->options.call.items[i - 1]) : "imitak";
        for (; *word; word++)
            VEC_PUSH(job->arena, line, *word);
        VEC_PUSH(job->arena, line, i < job->options.call.count ? ' ' : '\0');
    }
    return line.items;
}

bool results_check_paths(Job *job)
{
    for (size_t i = 0; i < job->options.outputs.count; i++) {
        Format format;
        if (!output_expect_format(job->options.outputs.items[i], &format, job->diagnostics))
            return false;
    }
    return true;
}

static bool spares_data(Job *job, const char *path)
{
    for (size_t i = 0; job->model && i < job->model->system.files_read.count; i++)
        if (file_is_same(path, job->model->system.files_read.items[i])) {
            diagnose_error(job->diagnostics, NO_SPAN, _("will not write over \"%s\": the model reads its data from it"),
                           path);
            return false;
        }
    return true;
}

OutputFile *results_open_file(Job *job, const char *path)
{
    size_t count;
    const Source *const *sources = program_sources(job->program, &count);
    return spares_data(job, path) ? file_open(path, sources, count, job->diagnostics) : NULL;
}

bool results_use_stdout(const Job *job)
{
    return job->options.has_format || !job->options.outputs.count;
}

Format results_format(const Job *job)
{
    const char *name = job->options.format;
    return strcmp(name, "csv") == 0 ? FORMAT_CSV : strcmp(name, "json") == 0 ? FORMAT_JSON : FORMAT_TABLE;
}

Output *results_open(Job *job, bool several)
{
    const Options *options = &job->options;
    for (size_t i = 0; i < options->outputs.count; i++)
        if (!spares_data(job, options->outputs.items[i]))
            return NULL;

    const char *title = job->model->title;
    OutputOptions *wanted = NEW(job->arena, OutputOptions);
    *wanted = (OutputOptions){
        .stream = results_use_stdout(job) ? stdout : NULL,
        .format = results_format(job),
        .prompt = job->model->system.interactive,
        .paths = options->outputs.items,
        .path_count = options->outputs.count,
        .title = title ? arena_text(job->arena, title, strlen(title)) : NULL,
        .command = command_line(job),
        .several = several,
        .diagnostics = job->diagnostics,
    };
    wanted->sources = program_sources(job->program, &wanted->source_count);
    return output_open(wanted);
}
