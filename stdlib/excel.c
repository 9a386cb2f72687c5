/* Defines the functions that read and write spreadsheets. A file is read once, while the model is compiled, so its
 * errors are found before the run and its numbers are part of the model. XLWRITE adds a Request, and the report writes
 * the file. */
#include "stdlib/data/cache.h"
#include "stdlib/family.h"
#include "stdlib/lookup.h"
#include "stdlib/series_times.h"

#include <string.h>

enum { READ_FILE, READ_PLACE, READ_TIMES };

static void note_file(System *system, const char *path)
{
    for (size_t i = 0; i < system->files_read.count; i++)
        if (strcmp(system->files_read.items[i], path) == 0)
            return;
    VEC_PUSH(system->arena, system->files_read, path);
}

/* Returns NULL after an error. */
static Workbook *open_workbook(Expansion *expansion)
{
    const Argument *file = &expansion->arguments[READ_FILE];
    const char *path = source_path_beside(expansion->system->arena, file->span.source, file->text);
    note_file(expansion->system, path);
    Workbook *book = data_cache_open(expansion->data, path);
    if (!book->error)
        return book;
    diagnose_error(expansion->diagnostics, file->span, _("cannot read %s: %s"), path, book->error);
    if (book->hint)
        diagnose_hint(expansion->diagnostics, "%s", book->hint);
    return NULL;
}

typedef Term *CellTaker(Expansion *expansion, Query *query, const char *place);

/* Opens the workbook and calls `take`, which returns NULL after an error. The query's arena lasts only for this
 * call. */
static Term *query_workbook(Expansion *expansion, CellTaker *take)
{
    Query query = {.book = open_workbook(expansion),
                   .file = expansion->arguments[READ_FILE].text,
                   .arena = arena_new(),
                   .diagnostics = expansion->diagnostics,
                   .span = expansion->arguments[READ_PLACE].span,
                   .epoch = *expansion->epoch};
    Term *term = query.book ? take(expansion, &query, expansion->arguments[READ_PLACE].text) : NULL;
    arena_free(query.arena);
    return term ? term : term_invalid(expansion->system);
}

/* A row or a column is a vector, unless the equation wants it as a matrix. */
typedef struct {
    Expansion *expansion;
    CellTaker *take;
    Term *term;
} WorkbookRead;

static void read_exclusively(void *data)
{
    WorkbookRead *read = data;
    read->term = query_workbook(read->expansion, read->take);
}

static Term *read_workbook(Expansion *expansion, CellTaker *take)
{
    WorkbookRead read = {expansion, take, NULL};
    data_cache_exclusively(read_exclusively, &read);
    return read.term;
}

static Term *take_range(Expansion *expansion, Query *query, const char *address)
{
    NumberGrid grid = {0};
    if (!query_range(query, address, &grid))
        return NULL;
    const uint32_t extents[] = {grid.rows, grid.columns}, count = (uint32_t)grid.numbers.count;
    Shape shape = {2, extents, NULL};
    if ((grid.rows == 1 || grid.columns == 1) && !shape_equal(shape, expansion->frame.shape))
        shape = count == 1 ? SCALAR : (Shape){1, &count, NULL};
    return expansion_numbers(expansion, grid.numbers.items, shape);
}

static Term *expand_read(Expansion *expansion, const Routine *routine)
{
    (void)routine;
    return read_workbook(expansion, take_range);
}

/* The points belong to the program and take no slots, so all runs share them. */
static double interpolate(const Call *call)
{
    const TimeSeries *series = call->site->data;
    const List times = {series->times.items, series->times.count, .stride = 1};
    const List values = {series->values.items, series->values.count, .stride = 1};
    return lookup_linear(&times, &values, call->arguments[0]);
}

static bool prefers_other_times(Expansion *expansion, const TimeSeries *series, double first, double last)
{
    return series->other_times && first != last && (series->other_first != first || series->other_last != last) &&
           series_times_meet_run(expansion, series->other_first, series->other_last);
}

/* Warns if the series' times seem not to be those of the run. */
static void check_times(Expansion *expansion, const Query *query, const char *title, const TimeSeries *series)
{
    const double first = series->times.items[0], last = series->times.items[series->times.count - 1];
    Diagnostics *diagnostics = query->diagnostics;
    if (!series_times_warn(expansion, query->span, query->file, first, last, series->dated)) {
        if (!prefers_other_times(expansion, series, first, last))
            return;
        diagnose_warning(diagnostics, query->span,
                         _("the times are taken from the first column of %s, though it has a column \"%s\""),
                         query->file, series->other_times);
    }
    if (series->other_times)
        diagnose_hint(diagnostics, _("if the times are in another column, name it: %s(\"%s\",\"%s\",\"%s\")"),
                      expansion->name, query->file, title, series->other_times);
    else if (!series->dated)
        diagnose_hint(
            diagnostics,
            _("set ВРЕМЯ (TIME) and ДЛИНА (LENGTH) to match, or give the title of the times as a third argument"));
}

static Term *take_series(Expansion *expansion, Query *query, const char *title)
{
    static const Routine routine = {.call = interpolate};
    const char *times = expansion->count > READ_TIMES ? expansion->arguments[READ_TIMES].text : NULL;
    const TimeSeries *series = data_cache_series(expansion->data, query, title, times);
    if (!series)
        return NULL;
    check_times(expansion, query, title, series);
    Term *time = quantity(expansion, QUANTITY_TIME);
    return expansion_call(expansion, &routine, series, 1, &time);
}

static Term *expand_series(Expansion *expansion, const Routine *routine)
{
    (void)routine;
    return read_workbook(expansion, take_series);
}

/* Whether the file may be written is checked when it is opened, since that depends on the working directory. */
static Term *expand_write(Expansion *expansion, const Routine *routine)
{
    (void)routine;
    const Argument *file = &expansion->arguments[1];
    const SheetFormat format = sheet_format(file->text);
    if (format != SHEET_CSV && format != SHEET_TSV && format != SHEET_XLSX) {
        diagnose_error(expansion->diagnostics, file->span, _("cannot write %s: %s"), file->text,
                       _("it is not an .xlsx, .csv or .tsv file"));
        return term_invalid(expansion->system);
    }
    return family_add_request(
        expansion, (Request){.kind = REQUEST_EXPORT, .file = file->text, .x_title = expansion->arguments[2].text});
}

static const Builtin builtins[] = {
    {"XLREAD", "\"file\",\"cells\"", "tt", BUILTIN_NO_AXES | BUILTIN_DATA, .expand = expand_read, .units = "_,_=_",
     .help = N_("A cell of a workbook or a text file as a number, or a range as an array. It is read before the run."),
     .example = "C PRICES=XLREAD(\"plan.xlsx\",\"Prices!B2:B4\")\nA DEAREST.K=VMAX(PRICES)"},
    {"XLSERIES", "\"file\",\"title\",[\"times\"]", "ttT", BUILTIN_TIMED, .expand = expand_series, .units = "_,_,_=_",
     .help = N_("The series with that title at the present time, interpolated against the table's first column or the "
                "one titled times. Outside, the end values."),
     .example = "A DEMAND.K=XLSERIES(\"sales.csv\",\"Demand\")"},
    {"XLWRITE", "x,\"file\",\"title\"", "ntt", BUILTIN_STEPPED, .expand = expand_write, .units = "a,_,_=a",
     .help = N_("Writes x at each row of the table into a column of an .xlsx, .csv or .tsv file. It gives x."),
     .example = "A COST.K=XLWRITE(100+5*TIME,\"costs.xlsx\",\"Cost\")"},
};

const Family excel_family = {N_("Excel input and output"), builtins, COUNT_OF(builtins)};
