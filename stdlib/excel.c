/* Excel input and output. A file is read once, while the model is compiled, so its faults are found before the run and
 * its numbers are part of the model. XLWRITE leaves a request, and the report writes the file. */
#include "stdlib/family.h"
#include "stdlib/sheet/query.h"

#include <string.h>

enum { READ_FILE, READ_PLACE };

/* Beside the file in which the call is written. */
static const char *find_file(Arena *arena, const Argument *file)
{
    const char *model = file->span.source ? file->span.source->name : "", *slash = strrchr(model, '/');
    const int folder_length = slash && *file->text != '/' ? (int)(slash + 1 - model) : 0;
    return arena_printf(arena, "%.*s%s", folder_length, model, file->text);
}

/* NULL after an error. */
static const Workbook *open_workbook(Expansion *expansion)
{
    System *system = expansion->system;
    const Argument *file = &expansion->arguments[READ_FILE];
    const char *path = find_file(system->arena, file);
    Workbook *book = map_get(&system->workbooks, path);
    if (!book) {
        book = workbook_from_file(system->arena, path);
        map_put(&system->workbooks, system->arena, path, book);
        VEC_PUSH(system->arena, system->files_read, path);
    }
    if (!book->fault)
        return book;
    diagnose_error(expansion->diagnostics, file->span, _("cannot read %s: %s"), path, book->fault);
    if (book->hint)
        diagnose_hint(expansion->diagnostics, "%s", book->hint);
    return NULL;
}

/* Runs `take`, which gives NULL after an error, with an arena that lasts for this call alone. */
static Term *read_workbook(Expansion *expansion, Term *(*take)(Expansion *, const Query *, const char *place))
{
    const Query query = {.book = open_workbook(expansion),
                         .file = expansion->arguments[READ_FILE].text,
                         .arena = arena_new(),
                         .diagnostics = expansion->diagnostics,
                         .span = expansion->arguments[READ_PLACE].span};
    Term *term = query.book ? take(expansion, &query, expansion->arguments[READ_PLACE].text) : NULL;
    arena_free(query.arena);
    return term ? term : term_invalid(expansion->system);
}

/* A row or a column is a vector, unless the equation wants it as a matrix. */
static Term *take_range(Expansion *expansion, const Query *query, const char *address)
{
    Block block = {0};
    if (!query_range(query, address, &block))
        return NULL;
    const uint32_t extents[] = {block.rows, block.columns}, count = (uint32_t)block.numbers.count;
    Shape shape = {2, extents};
    if ((block.rows == 1 || block.columns == 1) && !shape_equal(shape, expansion->frame.shape))
        shape = count == 1 ? SCALAR : (Shape){1, &count};
    return expansion_numbers(expansion, block.numbers.items, shape);
}

static Term *expand_read(Expansion *expansion, const Routine *routine)
{
    (void)routine;
    return read_workbook(expansion, take_range);
}

/* The points belong to the call and take no slots, so all runs share them. */
typedef struct {
    List times, values;
} Points;

static double interpolate(const Call *call)
{
    const Points *points = call->site->data;
    return table_lookup(&points->times, &points->values, call->arguments[0]);
}

static List copy_list(Arena *arena, const double *numbers, size_t count)
{
    return (List){.values = arena_copy(arena, numbers, count, sizeof *numbers), .count = count, .stride = 1};
}

static Term *take_series(Expansion *expansion, const Query *query, const char *title)
{
    static const Routine routine = {.call = interpolate, .impure = true};
    TimeSeries series = {0};
    if (!query_series(query, title, &series))
        return NULL;
    Arena *arena = expansion->system->arena;
    Points *points = NEW(arena, Points);
    points->times = copy_list(arena, series.times.items, series.times.count);
    points->values = copy_list(arena, series.values.items, series.values.count);
    Term *time = quantity(expansion, QUANTITY_TIME);
    return expansion_call(expansion, &routine, points, 1, &time);
}

static Term *expand_series(Expansion *expansion, const Routine *routine)
{
    (void)routine;
    return read_workbook(expansion, take_series);
}

/* Where the name leads is checked when the file is opened, since that depends on the working directory. */
static Term *expand_write(Expansion *expansion, const Routine *routine)
{
    (void)routine;
    const Argument *file = &expansion->arguments[1];
    const SheetFormat format = sheet_format(file->text);
    if (format == FORMAT_XLS || format == FORMAT_UNKNOWN) {
        diagnose_error(expansion->diagnostics, file->span, _("cannot write %s: %s"), file->text,
                       _("it is not an .xlsx, .csv or .tsv file"));
        return term_invalid(expansion->system);
    }
    return add_request(expansion,
                       (Request){.kind = REQUEST_EXPORT, .file = file->text, .x_title = expansion->arguments[2].text});
}

static const Builtin builtins[] = {
    {"XLREAD", "\"file\",\"cells\"", "tt", BUILTIN_NO_AXES | BUILTIN_DATA, .expand = expand_read,
     .help =
         N_("A cell of an .xlsx, .csv or .tsv file as a number, or a range as an array. It is read before the run."),
     .example = "C PRICES=XLREAD(\"plan.xlsx\",\"Prices!B2:B4\")\nA DEAREST.K=VMAX(PRICES)"},
    {"XLSERIES", "\"file\",\"title\"", "tt", .expand = expand_series,
     .help = N_("The column under that title at the present time, interpolated against the table's first column. "
                "Outside, the end values."),
     .example = "A DEMAND.K=XLSERIES(\"sales.csv\",\"Demand\")"},
    {"XLWRITE", "x,\"file\",\"title\"", "ntt", BUILTIN_STEPPED, .expand = expand_write,
     .help = N_("Writes x at each row of the table into a column of an .xlsx, .csv or .tsv file. It gives x."),
     .example = "A COST.K=XLWRITE(100+5*TIME,\"costs.xlsx\",\"Cost\")"},
};

const Family excel_family = {N_("Excel input and output"), builtins, COUNT_OF(builtins)};
