#include "src/session/model_file.h"

#include "runtime/base/encoding.h"
#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"

#include "src/convert/xmile/xmile.h"
#include "src/report/file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Any other extension is the user's own affair, as .txt and .bak are. */
static bool check_extension(const char *path, Diagnostics *diagnostics)
{
    static const char *const others[] = {".mdl",  ".vpm", ".vpmx", ".gps",  ".csv",  ".tsv", ".tab", ".xlsx",
                                         ".xlsm", ".xls", ".ods",  ".json", ".html", ".htm", ".svg", ".png",
                                         ".pdf",  ".dot", ".gv",   ".doc",  ".docx", ".py"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (strcasecmp(file_extension(path), others[i]) == 0) {
            diagnose_error(diagnostics, NO_SPAN, _("cannot write %s: a model is not written in the %s format"), path,
                           others[i]);
            diagnose_hint(diagnostics, _("end the name with .imt, .dyn or .xmile"));
            return false;
        }
    return true;
}

static OutputFile *open_file(const Program *program, const char *path, bool in_place, Diagnostics *diagnostics)
{
    size_t count;
    const Source *const *sources = program_sources(program, &count);
    return file_open(path, sources + in_place, count - in_place, diagnostics);
}

static bool write_bytes(const Program *program, const char *path, Recoded bytes, bool in_place,
                        Diagnostics *diagnostics)
{
    OutputFile *file = open_file(program, path, in_place, diagnostics);
    if (!file)
        return false;
    fwrite(bytes.text, 1, bytes.length, file->stream);
    file_check(file);
    return file_close(file, true);
}

static bool write_encoded(const Program *program, const char *path, const char *text, const char *encoding,
                          bool in_place, Diagnostics *diagnostics)
{
    encoding = encoding ? encoding : "UTF-8";
    const Recoded bytes = encoding_encode(text, strlen(text), encoding);
    if (!bytes.whole) {
        diagnose_error(diagnostics, NO_SPAN,
                       _("cannot write %s: it has a character that %s, the encoding of its includes, lacks"), path,
                       encoding);
        diagnose_hint(diagnostics, _("replace that character, or save the model and its includes in UTF-8"));
    }
    const bool written = bytes.whole && write_bytes(program, path, bytes, in_place, diagnostics);
    free(bytes.text);
    return written;
}

bool model_file_write(const Program *program, const char *path, const char *text, bool in_place,
                      Diagnostics *diagnostics)
{
    const bool own = in_place && file_is_same(path, program_text(program)->name);
    const char *shared = xmile_is_written_text(text) ? NULL : program_shared_encoding(program);
    return (own || check_extension(path, diagnostics)) &&
           write_encoded(program, path, text, shared, in_place, diagnostics);
}

bool model_file_can_write(const Program *program, const char *path, Diagnostics *diagnostics)
{
    const bool is_vensim = dialect_of_path(path, DIALECT_IMT) == DIALECT_VENSIM;
    OutputFile *file =
        is_vensim || check_extension(path, diagnostics) ? open_file(program, path, true, diagnostics) : NULL;
    file_discard(file);
    return file != NULL;
}

bool model_file_write_edited(const Program *program, const char *path, const char *text, const char *encoding,
                             Diagnostics *diagnostics)
{
    const Dialect own = program_dialect(program);
    return dialect_of_path(path, own) == own ? write_encoded(program, path, text, encoding, true, diagnostics)
                                             : model_file_write(program, path, text, true, diagnostics);
}
