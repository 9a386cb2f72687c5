/* A supplied file is read in an arena of its own, and only the points of its series are kept. */
#include "stdlib/data/supplied.h"

#include "runtime/base/confinement.h"
#include "runtime/base/i18n.h"
#include "stdlib/data/header.h"
#include "stdlib/data/series_index.h"
#include "stdlib/lookup.h"

#include <string.h>
#include <strings.h>

static bool is_dat(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && strcasecmp(extension, ".dat") == 0;
}

bool data_file_is_known(const char *path)
{
    return is_dat(path) || sheet_format(path) != SHEET_UNKNOWN;
}

/* Returns NULL after an error. */
static Workbook *open_file(const Query *query, DataEncoding encoding)
{
    const char *path = query->file;
    if (!data_file_is_known(path)) {
        diagnose_error(query->diagnostics, NO_SPAN, _("cannot read %s: %s"), path,
                       _("only .dat, .tab, .csv, .tsv, .txt, .xlsx and .xls files can supply data"));
        diagnose_hint(query->diagnostics, _("Vensim can export a .vdf or .vdfx dataset as a .tab or .dat file"));
        return NULL;
    }
    Workbook *book = is_dat(path) ? workbook_from_lines(query->arena, path, encoding)
                                  : workbook_from_file(query->arena, path, encoding);
    if (!book->error)
        return book;
    diagnose_error(query->diagnostics, NO_SPAN, _("cannot read %s: %s"), path, book->error);
    /* The hint for a missing file is about those that lie beside the model. */
    if (book->hint && confinement_finds(path))
        diagnose_hint(query->diagnostics, "%s", book->hint);
    return NULL;
}

/* An export may write :NA: as the number that it is, rounded to six digits. */
static bool is_no_value(double value)
{
    return fabs(value / LOOKUP_NO_VALUE - 1) < 1e-5;
}

static TimeSeries copy_points(const TimeSeries *found, Arena *arena)
{
    TimeSeries kept = {.times.items = NEW_ARRAY(arena, double, found->times.count),
                       .values.items = NEW_ARRAY(arena, double, found->times.count),
                       .dated = found->dated};
    for (size_t i = 0; i < found->times.count; i++)
        if (!is_no_value(found->values.items[i])) {
            kept.times.items[kept.times.count++] = found->times.items[i];
            kept.values.items[kept.values.count++] = found->values.items[i];
        }
    return kept;
}

/* Returns whether the series has a point, and so was kept. */
static bool keep_series(SuppliedData *supplied, const TitledSeries *entry)
{
    Arena *arena = supplied->arena;
    TimeSeries kept = copy_points(&entry->series, arena);
    kept.file = supplied->paths.items[supplied->paths.count - 1];
    if (kept.times.count)
        map_put(&supplied->series, arena, arena_copy_string(arena, entry->key),
                arena_copy(arena, &kept, 1, sizeof kept));
    return kept.times.count > 0;
}

static bool read_file(SuppliedData *supplied, Query *query)
{
    SeriesIndex index = {0};
    query->book = open_file(query, supplied->encoding);
    if (!query->book ||
        !(is_dat(query->file) ? series_index_read_dat(&index, query) : series_index_read_tables(&index, query)))
        return false;
    bool any = false;
    for (size_t i = 0; i < index.list.count; i++)
        any |= keep_series(supplied, index.list.items[i]);
    if (any)
        return true;
    diagnose_error(query->diagnostics, NO_SPAN, _("%s has no series of numbers with a title and times"), query->file);
    diagnose_hint(query->diagnostics, "%s",
                  is_dat(query->file) ? _("write a name on a line, and then a time and a value on each line")
                                      : _("put the times down the first column or along the first row, and separate "
                                          "the columns with commas, semicolons or tabs"));
    return false;
}

bool data_cache_supply(DataCache *cache, const char *path, Diagnostics *diagnostics)
{
    SuppliedData *supplied = data_cache_supplied_data(cache);
    VEC_PUSH(supplied->arena, supplied->paths, arena_copy_string(supplied->arena, path));
    Query query = {.file = path, .arena = arena_new(), .diagnostics = diagnostics, .span = NO_SPAN};
    const bool valid = read_file(supplied, &query);
    arena_free(query.arena);
    return valid;
}

const TimeSeries *data_cache_supplied(DataCache *cache, const char *title)
{
    const SuppliedData *supplied = data_cache_supplied_data(cache);
    if (!supplied->series.count)
        return NULL;
    Arena *scratch = arena_new();
    const TimeSeries *series = map_get(&supplied->series, series_key(scratch, title));
    arena_free(scratch);
    return series;
}

static bool find_in_dat(const Query *query, const char *title, TimeSeries *series)
{
    SeriesIndex index = {0};
    if (!series_index_read_dat(&index, query))
        return false;
    const TitledSeries *entry = map_get(&index.by_key, series_key(query->arena, title));
    if (entry)
        *series = entry->series;
    return true;
}

static bool find_in_table(Query *query, const char *title, TimeSeries *series)
{
    Query quiet = *query;
    quiet.diagnostics = diagnostics_new();
    SeriesPlace place;
    const char *colon = strrchr(title, ':');
    const bool names_times = colon && !header_find(&quiet, title, NULL, &place);
    diagnostics_free(quiet.diagnostics);
    return names_times
               ? query_series(query, arena_text(query->arena, title, (size_t)(colon - title)), colon + 1, series)
               : query_series(query, title, NULL, series);
}

bool data_cache_observations(DataCache *cache, Query *query, const char *title, TimeSeries *series)
{
    query->book = open_file(query, data_cache_supplied_data(cache)->encoding);
    if (!query->book ||
        !(is_dat(query->file) ? find_in_dat(query, title, series) : find_in_table(query, title, series)))
        return false;
    const TimeSeries known = copy_points(series, query->arena);
    series->times = known.times;
    series->values = known.values;
    if (!series->times.count)
        diagnose_error(query->diagnostics, NO_SPAN, _("%s has no numbers under the title \"%s\""), query->file, title);
    return series->times.count > 0;
}
