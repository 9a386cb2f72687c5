/* One JSON object, written as the rows come, a row to a line:
 *
 *     {"title": …, "runs": [{"title": …, "columns": […], "descriptions": […], "rows": [[…], …],
 *                            each fact: …, each table: [{…}, …], "status": …}, …]}
 *
 * If any column has units, "units" follows "descriptions". A section's cautions are its "warnings". Any records
 * follow "runs".
 */
#include "src/report/escape.h"
#include "src/report/format/writer.h"

typedef struct {
    Writer base;
    Destination destination;
    size_t sections, rows;
    const JsonRecords *records;
} Json;

static void put_cell(FILE *stream, TableCell cell)
{
    if (cell.text)
        json_put_text(stream, cell.text);
    else
        json_put_number(stream, cell.number);
}

static void put_key(FILE *stream, const char *before, const char *key)
{
    fputs(before, stream);
    json_put_text(stream, key);
    fputs(": ", stream);
}

static void start_member(FILE *stream, const char *key)
{
    put_key(stream, ",\n      ", key);
}

static const char *heading_description(const Heading *heading)
{
    return heading->description;
}

static const char *heading_units(const Heading *heading)
{
    return heading->units;
}

static bool has_units(const Headings *headings)
{
    for (size_t i = 0; i < headings->count; i++)
        if (headings->items[i].units)
            return true;
    return false;
}

static void put_headings(FILE *stream, const char *key, const Headings *headings, const char *text_of(const Heading *))
{
    start_member(stream, key);
    putc('[', stream);
    for (size_t i = 0; i < headings->count; i++) {
        fputs(i ? ", " : "", stream);
        json_put_text(stream, text_of(&headings->items[i]));
    }
    putc(']', stream);
}

static void json_begin(Writer *writer, const Section *section)
{
    Json *json = (Json *)writer;
    FILE *stream = json->destination.stream;
    if (json->sections++ == 0) {
        put_key(stream, "{\n  ", "title");
        json_put_text(stream, json->destination.options->title);
        fputs(",\n  \"runs\": [", stream);
    } else {
        putc(',', stream);
    }
    put_key(stream, "\n    {\n      ", "title");
    json_put_text(stream, section->title);
    put_headings(stream, "columns", &section->headings, heading_key);
    put_headings(stream, "descriptions", &section->headings, heading_description);
    if (has_units(&section->headings))
        put_headings(stream, "units", &section->headings, heading_units);
    start_member(stream, "rows");
    putc('[', stream);
    json->rows = 0;
}

static void json_row(Writer *writer, const Section *section, const TableCell *cells)
{
    Json *json = (Json *)writer;
    FILE *stream = json->destination.stream;
    fputs(json->rows++ ? ",\n        [" : "\n        [", stream);
    for (size_t i = 0; i < section->headings.count; i++) {
        fputs(i ? ", " : "", stream);
        put_cell(stream, cells[i]);
    }
    putc(']', stream);
}

static void end_list(FILE *stream, size_t count)
{
    fputs(count ? "\n      ]" : "]", stream);
}

static void put_table(FILE *stream, const Table *table)
{
    start_member(stream, table->key);
    putc('[', stream);
    for (size_t row = 0; row < table_row_count(table); row++) {
        fputs(row ? ",\n        {" : "\n        {", stream);
        for (size_t i = 0; i < table->headings.count; i++) {
            put_key(stream, i ? ", " : "", heading_key(&table->headings.items[i]));
            put_cell(stream, table_row(table, row)[i]);
        }
        putc('}', stream);
    }
    end_list(stream, table_row_count(table));
}

static void put_cautions(FILE *stream, const Section *section)
{
    if (!section->cautions.count)
        return;
    start_member(stream, "warnings");
    for (size_t i = 0; i < section->cautions.count; i++) {
        fputs(i ? ",\n        " : "[\n        ", stream);
        json_put_text(stream, section->cautions.items[i]);
    }
    end_list(stream, section->cautions.count);
}

static void json_end(Writer *writer, const Section *section)
{
    static const char *const endings[] = {[ENDING_FINISHED] = "finished",
                                          [ENDING_FAILED] = "failed",
                                          [ENDING_INTERRUPTED] = "interrupted",
                                          [ENDING_OMITTED] = "failed"};
    Json *json = (Json *)writer;
    FILE *stream = json->destination.stream;
    if (section->records.key)
        json->records = &section->records;
    end_list(stream, json->rows);
    for (size_t i = 0; i < section->facts.count; i++) {
        const Fact *fact = &section->facts.items[i];
        start_member(stream, fact->key);
        if (fact->numeric)
            fputs(fact->text, stream);
        else
            json_put_text(stream, fact->text);
    }
    for (size_t i = 0; i < section->tables.count; i++)
        if (section->tables.items[i]->key)
            put_table(stream, section->tables.items[i]);
    put_cautions(stream, section);
    start_member(stream, "status");
    json_put_text(stream, endings[section->ending]);
    fputs("\n    }", stream);
}

static void put_records(FILE *stream, const JsonRecords *records)
{
    put_key(stream, ",\n  ", records->key);
    putc('[', stream);
    for (size_t i = 0; i < records->count; i++) {
        fputs(i ? ",\n    " : "\n    ", stream);
        records->put(stream, records->data, i);
    }
    fputs(records->count ? "\n  ]" : "]", stream);
}

static void json_finish(Writer *writer)
{
    const Json *json = (Json *)writer;
    fputs("\n  ]", json->destination.stream);
    if (json->records)
        put_records(json->destination.stream, json->records);
    fputs("\n}\n", json->destination.stream);
}

Writer *json_writer_new(const Destination *destination)
{
    Json *json = NEW(destination->arena, Json);
    json->base = (Writer){.begin = json_begin, .row = json_row, .end = json_end, .finish = json_finish};
    json->destination = *destination;
    return &json->base;
}
