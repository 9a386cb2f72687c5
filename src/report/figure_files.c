#include "src/report/figure_files.h"

#include "runtime/base/signal_mask.h"

const char *figure_files_path(const FigureFiles *figures, size_t number)
{
    const char *path = figures->path, *extension = file_extension(path);
    return arena_printf(figures->arena, "%.*s-%zu%s", (int)(extension - path), path, number + 1, extension);
}

/* Returns NULL after an error. */
static OutputFile *open_figure(const FigureFiles *figures, size_t number, const ProtectedFiles *protected_files)
{
    const OutputOptions *options = figures->options;
    const char *path = figure_files_path(figures, number);
    for (const ProtectedFile *kept = protected_files->items; kept < VEC_END(*protected_files); kept++)
        if (file_is_same(kept->path, path)) {
            file_report(options->diagnostics, path, kept->cause);
            return NULL;
        }
    return file_open(path, options->sources, options->source_count, options->diagnostics);
}

static bool write_figure(FigureFiles *figures, OutputFile *file, Writer *writer, size_t number)
{
    VEC_PUSH(figures->arena, figures->files, file);
    if (number > 0)
        writer->put_figure(writer, number, file->stream);
    if (writer->fault)
        file_report(figures->options->diagnostics, file->name, writer->fault);
    return !writer->fault && file_end_writing(file);
}

/* No signal may end the program when only some of the files have their names. */
static bool give_names(FigureFiles *figures, bool complete)
{
    const sigset_t usual = signal_mask_block_all();
    bool named = true;
    for (size_t i = 0; i < figures->files.count; i++) {
        OutputFile *file = figures->files.items[i];
        figures->files.items[i] = NULL;
        named &= file_close(file, complete);
    }
    signal_mask_restore(&usual);
    return named;
}

bool figure_files_write(FigureFiles *figures, OutputFile *first, Writer *writer, const ProtectedFiles *protected_files,
                        bool complete)
{
    bool written = write_figure(figures, first, writer, 0);
    for (size_t i = 1; written && i < writer->figure_count; i++) {
        OutputFile *file = open_figure(figures, i, protected_files);
        written = file && write_figure(figures, file, writer, i);
    }
    const atomic_int *interrupt = figures->options->interrupt;
    return written && give_names(figures, complete && !(interrupt && *interrupt));
}

void figure_files_discard(FigureFiles *figures)
{
    for (size_t i = 0; i < figures->files.count; i++)
        file_discard(figures->files.items[i]);
    figures->files.count = 0;
}
