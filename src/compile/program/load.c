/* Reads a model and its includes. Each file is read and parsed once, however often it is included, and its size with
 * all that it includes is known before anything is flattened. So a few files that would expand past the limit are
 * refused at once. */
#include "src/compile/program/load.h"

#include "grammar/parse.h"
#include "runtime/base/bounds.h"
#include "runtime/base/confinement.h"
#include "runtime/base/encoding.h"
#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "src/compile/program/internal.h"
#include "src/compile/program/rates.h"
#include "src/compile/program/untyped.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

typedef struct LoadedFile LoadedFile;
struct LoadedFile {
    const Source *source;
    Statement *statements;
    VEC(LoadedFile *) includes; /* There is one for each STATEMENT_INCLUDE, in order. */

    /* These are its count of statements, with includes expanded, and the depth of its includes. */
    size_t size, height;
    bool loading;
    bool in_library;
    size_t macros_deck; /* Its macros were last added to this deck. Decks count from 1 here, and 0 means none. */
};

typedef struct {
    Program *program;
    Map files; /* The key is from file_identity. */
    size_t bytes;
    size_t deck;
    Diagnostic fault; /* This says why the last file could not be loaded. */
} Loader;

typedef struct {
    char *bytes; /* The caller frees them. */
    size_t length;
} Buffer;

static void *fail(Loader *loader, Span span, const char *message, const char *hint)
{
    loader->fault = (Diagnostic){SEVERITY_ERROR, span, message, hint};
    return NULL;
}

/* Stops a little past the limit, so that an endless stream is refused too. */
static Buffer read_stream(FILE *stream)
{
    Buffer buffer = {0};
    for (size_t room = 1 << 16;; room = room < MAX_SOURCE_BYTES ? 4 * room : room + 1) {
        buffer.bytes = memory_resize(buffer.bytes, room, 1);
        buffer.length += fread(buffer.bytes + buffer.length, 1, room - buffer.length, stream);
        if (buffer.length < room || room > MAX_SOURCE_BYTES)
            return buffer;
    }
}

static Source *refuse_bytes(Loader *loader, const char *name, const char *text, size_t good, const char *encoding)
{
    Arena *arena = loader->program->arena;
    const Source *start = source_new(arena, name, text, good);
    const Span place = {start, (uint32_t)good, (uint32_t)good};
    const char *option_name = loader->program->options.names.encoding;
    return fail(loader, NO_SPAN,
                arena_printf(arena, _("%s:%zu:%zu: the text here is not %s"), name, span_line(place),
                             span_column(place), encoding),
                option_name
                    ? arena_printf(arena,
                                   _("save the model as plain text in UTF-8, or name its encoding, as in %s cp1251"),
                                   option_name)
                    : _("save the model as plain text in UTF-8"));
}

static Source *recode(Loader *loader, const char *name, const char *text, size_t length, const char *encoding)
{
    Arena *arena = loader->program->arena;
    const Recoded decoded = encoding_decode(text, length, encoding);
    if (!decoded.text)
        return fail(loader, NO_SPAN,
                    arena_printf(arena, _("%s %s: there is no such encoding"), loader->program->options.names.encoding,
                                 encoding),
                    _("usual ones are cp1251, cp866, koi8-r and utf-16; iconv --list gives them all"));
    Source *source = decoded.whole ? source_new(arena, name, decoded.text, decoded.length)
                                   : refuse_bytes(loader, name, decoded.text, decoded.length, encoding);
    free(decoded.text);
    return source;
}

static Source *decode(Loader *loader, const char *name, const char *text, size_t length, const char *encoding)
{
    Arena *arena = loader->program->arena;
    if (length > MAX_SOURCE_BYTES - loader->bytes)
        return fail(
            loader, NO_SPAN,
            arena_printf(arena, _("%s: a model with its includes may be at most %d MiB"), name, MAX_SOURCE_BYTES >> 20),
            NULL);
    loader->bytes += length;
    if (encoding)
        return recode(loader, name, text, length, encoding);
    const size_t good = encoding_valid_length(text, length);
    return good == length ? source_new(arena, name, text, length) : refuse_bytes(loader, name, text, good, "UTF-8");
}

static void *refuse_file(Loader *loader, const char *path, const char *cause)
{
    return fail(loader, NO_SPAN, arena_printf(loader->program->arena, _("cannot read %s: %s"), path, cause), NULL);
}

static Source *decode_stream(Loader *loader, const char *name, FILE *stream, const char *encoding)
{
    const Buffer buffer = read_stream(stream);
    Source *source = ferror(stream) ? refuse_file(loader, name, strerror(errno))
                                    : decode(loader, name, buffer.bytes, buffer.length, encoding);
    free(buffer.bytes);
    return source;
}

static Source *read_source(Loader *loader, const char *path, const char *encoding)
{
    if (!confinement_allows(path))
        return refuse_file(loader, path, confinement_cause());
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return refuse_file(loader, path, strerror(errno));
    Source *source = decode_stream(loader, path, stream, encoding);
    fclose(stream);
    return source;
}

Dialect dialect_of_path(const char *path, Dialect otherwise)
{
    static const struct {
        const char *extension;
        Dialect dialect;
    } known[] = {{".imt", DIALECT_IMT},    {".dyn", DIALECT_DYNAMO},  {".dynamo", DIALECT_DYNAMO},
                 {".mdl", DIALECT_VENSIM}, {".xmile", DIALECT_XMILE}, {".stmx", DIALECT_XMILE},
                 {".itmx", DIALECT_XMILE}, {".xml", DIALECT_XMILE}};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(known); i++)
        if (strcasecmp(extension, known[i].extension) == 0)
            return known[i].dialect;
    return otherwise;
}

/* Returns a key that tells a file from all others, by whatever path it is reached, or NULL if the path is not that of
 * an ordinary file. */
static const char *file_identity(Arena *arena, const char *path)
{
    struct stat status;
    if (!confinement_allows(path) || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return NULL;
    return arena_printf(arena, "%ju %ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

/* Returns the path of `name` in a folder, with .imt added if need be, or NULL if there is no such file. */
static const char *find_in_folder(Arena *arena, const char *folder, const char *name)
{
    const char *path = arena_printf(arena, "%s%s", *name == '/' ? "" : folder, name);
    if (!file_identity(arena, path))
        path = arena_printf(arena, "%s.imt", path);
    return file_identity(arena, path) ? path : NULL;
}

static void load_includes(Loader *loader, LoadedFile *file, Statement *statements, size_t depth);

static LoadedFile *load(Loader *loader, LoadedFile *file, const char *identity, Dialect dialect, size_t depth)
{
    if (identity)
        map_put(&loader->files, loader->program->arena, identity, file);
    Program *program = loader->program;
    if (dialect_is_foreign(dialect))
        program->import = import_model(file->source, dialect, program->data, program->arena);
    file->statements = dialect_is_foreign(dialect) ? program->import.statements
                                                   : parse_statements(file->source, dialect, program->arena);
    VEC_PUSH(loader->program->arena, loader->program->files, file->statements);
    VEC_PUSH(loader->program->arena, loader->program->sources, file->source);
    file->loading = true;
    load_includes(loader, file, file->statements, depth);
    file->loading = false;
    return file;
}

static LoadedFile *find_include(Loader *loader, const LoadedFile *from, const Statement *include, size_t depth)
{
    Arena *arena = loader->program->arena;
    const ReadOptions *options = &loader->program->options;
    const char *named = source_path_beside(arena, from->source, include->text);
    const char *beside = find_in_folder(arena, "", named);
    const char *installed =
        options->library ? find_in_folder(arena, arena_printf(arena, "%s/", options->library), include->text) : NULL;
    /* A model that is saved as erlang.imt and includes "erlang" means the library's. */
    if (beside && installed && map_get(&loader->files, file_identity(arena, beside)) == from)
        beside = NULL;
    const char *path = beside ? beside : installed;
    const char *identity = path ? file_identity(arena, path) : NULL;
    if (!identity && !confinement_allows(named))
        return refuse_file(loader, include->text, confinement_cause());
    if (!identity)
        return fail(loader, NO_SPAN, arena_printf(arena, _("there is no file %s to include"), include->text),
                    _("it is sought beside the file that includes it, and then in the library"));

    if (dialect_is_foreign(dialect_of_path(path, DIALECT_IMT)))
        return fail(loader, NO_SPAN, arena_printf(arena, _("%s is a whole model, and cannot be included"), path),
                    _("convert it to .imt, and include that"));
    LoadedFile *file = map_get(&loader->files, identity);
    if (file && file->loading)
        return fail(loader, NO_SPAN, arena_printf(arena, _("%s includes itself"), path), NULL);
    if (depth + (file ? file->height : 0) >= MAX_DEPTH)
        return fail(loader, NO_SPAN, arena_printf(arena, _("includes are nested more than %d deep"), MAX_DEPTH), NULL);
    if (file)
        return file;

    file = NEW(arena, LoadedFile);
    file->in_library = from->in_library || !beside;
    loader->program->has_own_includes |= !file->in_library;
    file->source = read_source(loader, path, file->in_library ? NULL : options->encoding);
    return file->source ? load(loader, file, identity, dialect_of_path(path, include->dialect), depth + 1) : NULL;
}

static void load_include(Loader *loader, LoadedFile *file, Statement *include, size_t depth)
{
    Arena *arena = loader->program->arena;
    LoadedFile *included = find_include(loader, file, include, depth);
    if (included && file->size + included->size > MAX_STATEMENTS)
        included =
            fail(loader, NO_SPAN,
                 arena_printf(arena, _("with this file the model has more than %d statements"), MAX_STATEMENTS), NULL);
    if (!included) {
        loader->fault.span = include->span;
        include->kind = STATEMENT_FAULTY;
        program_add_remark(loader->program, include, loader->fault);
        return;
    }
    VEC_PUSH(arena, file->includes, included);
    file->size += included->size;
    file->height = included->height >= file->height ? included->height + 1 : file->height;
}

static void load_includes(Loader *loader, LoadedFile *file, Statement *statements, size_t depth)
{
    for (Statement *statement = statements; statement; statement = statement->next) {
        file->size++;
        if (statement->kind == STATEMENT_INCLUDE)
            load_include(loader, file, statement, depth);
        load_includes(loader, file, statement->body, depth);
    }
}

static void flatten_file(Loader *loader, LoadedFile *file, bool in_block);

/* `load_include` has listed a file for each include that is not faulty. */
static LoadedFile *take_include(LoadedFile *const **include)
{
    assert(*include);
    return *(*include)++;
}

static bool fits_in_macro(const Statement *statement)
{
    const StatementKind kind = statement->kind;
    return kind == STATEMENT_EQUATION || kind == STATEMENT_DATA || kind == STATEMENT_DIM || kind == STATEMENT_FOR ||
           kind == STATEMENT_FAULTY;
}

/* Returns a copy of a block, whose body has its includes expanded and no notes. */
static Statement *flatten_block(Loader *loader, const Statement *block, LoadedFile *const **include)
{
    Program *program = loader->program;
    const size_t start = program->statements.count;
    Statement *copy = arena_copy(program->arena, block, 1, sizeof *block), **end = &copy->body;
    for (Statement *inner = block->body; inner; inner = inner->next) {
        if (inner->kind == STATEMENT_INCLUDE)
            flatten_file(loader, take_include(include), true);
        else if (inner->kind != STATEMENT_NOTE && inner->kind != STATEMENT_SECTION_END)
            VEC_PUSH(program->arena, program->statements, inner);
    }
    for (size_t i = start; i < program->statements.count; i++) {
        *end = arena_copy(program->arena, program->statements.items[i], 1, sizeof **end);
        end = &(*end)->next;
    }
    *end = NULL;
    program->statements.count = start;
    return copy;
}

static Statement *refuse_in_macro(Program *program, const Statement *statement)
{
    Statement *faulty = NEW(program->arena, Statement);
    *faulty = (Statement){.kind = STATEMENT_FAULTY, .dialect = statement->dialect, .span = statement->span};
    program_add_remark(program, faulty,
                       (Diagnostic){SEVERITY_ERROR, statement->span,
                                    _("this file is included in a macro, where this statement cannot stand"), NULL});
    return faulty;
}

static void flatten_file(Loader *loader, LoadedFile *file, bool in_block)
{
    Program *program = loader->program;
    LoadedFile *const *include = file->includes.items;

    /* Two files may each include the same library, and its macros are then defined once. */
    const bool again = file->macros_deck == 1 || file->macros_deck == loader->deck;
    if (!again)
        file->macros_deck = loader->deck;
    for (Statement *next = file->statements; next; next = next->next) {
        Statement *statement = next->body && !in_block ? flatten_block(loader, next, &include) : next;
        if (statement->kind == STATEMENT_NOTE || statement->kind == STATEMENT_SECTION_END)
            continue;
        loader->deck += statement->kind == STATEMENT_RUN && program->statements.count;
        if (statement->kind == STATEMENT_INCLUDE) {
            flatten_file(loader, take_include(&include), in_block);
        } else if (in_block && !fits_in_macro(statement)) {
            statement = refuse_in_macro(program, statement);
            VEC_PUSH(program->arena, program->statements, statement);
            return;
        } else if (!again || statement->kind != STATEMENT_MACRO) {
            VEC_PUSH(program->arena, program->statements, statement);
        }
    }
}

static const char *find_title(const Statement *statement)
{
    while (statement && (statement->kind != STATEMENT_NOTE || !*statement->text))
        statement = statement->next;
    return statement ? statement->text : NULL;
}

static size_t count_statements(const Statement *statement)
{
    size_t count = 0;
    for (; statement; statement = statement->next)
        count++;
    return count;
}

/* Counts the statements that have an error, or with `warnings` any remark. */
static size_t count_remarked(const Statement *statement, bool warnings)
{
    size_t count = 0;
    for (; statement; statement = statement->next)
        count += statement->remarks && (warnings || statement->kind == STATEMENT_FAULTY);
    return count;
}

/* A file whose name does not tell its spelling is read as .imt. If it parses much better as DYNAMO cards, its first
 * error gets a hint that says so. */
static void suggest_cards(const Program *program, const LoadedFile *file)
{
    const size_t faults = count_remarked(file->statements, false);
    if (!faults)
        return;
    Arena *arena = arena_new();
    const size_t as_cards = count_remarked(parse_statements(file->source, DIALECT_DYNAMO, arena), true);
    arena_free(arena);
    const Statement *first = file->statements;
    while (first->kind != STATEMENT_FAULTY || !first->remarks)
        first = first->next;
    const char *option_name = program->options.names.dialect;
    if (2 * as_cards < faults)
        first->remarks->diagnostic.hint =
            option_name ? arena_printf(program->arena,
                                       _("the file looks like DYNAMO cards: add %s dynamo, or end its name in .dyn"),
                                       option_name)
                        : _("the file looks like DYNAMO cards: end its name in .dyn");
}

static bool load_changes(Loader *loader)
{
    Program *program = loader->program;
    for (size_t i = 0; i < program->options.change_files.count; i++) {
        const Source *source = read_source(loader, program->options.change_files.items[i], program->options.encoding);
        if (!source)
            return false;
        VEC_PUSH(program->arena, program->sources, source);
        Statement *changes = import_changes(&program->import, source, program->arena);
        VEC_PUSH(program->arena, program->changes, changes);
    }
    return true;
}

static bool load_model(Loader *loader, const Source *source, Diagnostics *diagnostics)
{
    Program *program = loader->program;
    LoadedFile file = {.source = source};
    if (source) {
        program->dialect =
            program->options.has_dialect ? program->options.dialect : dialect_of_path(source->name, DIALECT_IMT);
        load(loader, &file, file_identity(program->arena, source->name), program->dialect, 0);
        if (!program->options.has_dialect && dialect_of_path(source->name, DIALECT_DYNAMO) != program->dialect)
            suggest_cards(program, &file);
    }
    if (file.size > MAX_STATEMENTS)
        source =
            fail(loader, NO_SPAN,
                 arena_printf(program->arena, _("%s has more than %d statements"), source->name, MAX_STATEMENTS), NULL);
    if (!source || !load_changes(loader)) {
        diagnose_error(diagnostics, NO_SPAN, "%s", loader->fault.message);
        if (loader->fault.hint)
            diagnose_hint(diagnostics, "%s", loader->fault.hint);
        return false;
    }
    program->title = find_title(file.statements);
    untyped_infer_types(program);
    rates_infer(program);
    VEC_RESERVE(program->arena, program->statements, count_statements(file.statements));
    flatten_file(loader, &file, false);
    return true;
}

static const char *own_encoding(const Program *program)
{
    return program->options.text_is_utf8 ? NULL : program->options.encoding;
}

static bool has_binary_extension(const char *path)
{
    static const char *const extensions[] = {".vmf", ".vmfx", ".vpm", ".vpmx", ".stm", ".itm"};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(extensions); i++)
        if (strcasecmp(extension, extensions[i]) == 0)
            return true;
    return false;
}

bool load_model_file(Program *program, const char *path, Diagnostics *diagnostics)
{
    Loader loader = {.program = program, .deck = 1};
    const Source *source = read_source(&loader, path, own_encoding(program));
    if (!source && has_binary_extension(path) && file_identity(program->arena, path))
        fail(&loader, NO_SPAN, arena_printf(program->arena, _("%s is a binary model, which cannot be read"), path),
             _("save it as .mdl in Vensim, or as .stmx in Stella"));
    return load_model(&loader, source, diagnostics);
}

bool load_model_stream(Program *program, const char *name, FILE *stream, Diagnostics *diagnostics)
{
    Loader loader = {.program = program, .deck = 1};
    return load_model(&loader, decode_stream(&loader, name, stream, own_encoding(program)), diagnostics);
}

bool load_model_text(Program *program, const char *name, const char *text, size_t length, Diagnostics *diagnostics)
{
    Loader loader = {.program = program, .deck = 1};
    return load_model(&loader, decode(&loader, name, text, length, own_encoding(program)), diagnostics);
}
