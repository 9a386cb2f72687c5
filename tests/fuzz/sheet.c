/* A data file of the format FORMAT, and some questions about it. A checksum would stop nearly every change to a
 * workbook, so input that is no archive is taken for the parts of one, each ended by a form feed and named on its first
 * line. */
#include "stdlib/data/query.h"
#include "tests/fuzz/fuzz.h"

#include <minizip/zip.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#ifndef FORMAT
#define FORMAT SHEET_CSV
#endif

static const char *pack(Arena *arena, char *parts, size_t *size)
{
    const int file = memfd_create("workbook", 0);
    zipFile archive = zipOpen(arena_printf(arena, "/proc/self/fd/%d", file), APPEND_STATUS_CREATE);
    for (char *part; (part = strsep(&parts, "\f"));) {
        const char *name = strsep(&part, "\n");
        zipOpenNewFileInZip(archive, name, NULL, NULL, 0, NULL, 0, NULL, 0, 0);
        zipWriteInFileInZip(archive, part ? part : "", part ? (unsigned)strlen(part) : 0);
        zipCloseFileInZip(archive);
    }
    zipClose(archive, NULL);
    *size = (size_t)lseek(file, 0, SEEK_END);
    char *bytes = arena_alloc(arena, *size, 1);
    *size = (size_t)pread(file, bytes, *size, 0);
    close(file);
    return bytes;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena *arena = arena_new();
    const char *bytes = (const char *)data;
    if (FORMAT == SHEET_XLSX && (size < 2 || memcmp(data, "PK", 2) != 0))
        bytes = pack(arena, arena_text(arena, bytes, size), &size);
    const SheetFormat format = FORMAT != SHEET_XLSX && size % 4 == 0 ? SHEET_TSV : FORMAT;
    Query query = {workbook_from_bytes(arena, bytes, size, format, (DataEncoding){0}), "data", arena, diagnostics_new(),
                   .epoch = {45000, size % 3 ? UNIT_NONE : UNIT_MONTH}};
    if (!query.book->error) {
        query_range(&query, "B2:B3", &(NumberGrid){0});
        query_range(&query, "Data!A2:C4", &(NumberGrid){0});
        query_range(&query, "B2:B", &(NumberGrid){0});
        query_series(&query, "sales", "day", &(TimeSeries){0});
        query_series(&query, "sales", NULL, &(TimeSeries){0});
        query_series(&query, "Data!Спрос", NULL, &(TimeSeries){0});
        query.reads_observations = true;
        query.times_hint = "";
        query_series(&query, "sales", NULL, &(TimeSeries){0});
    }
    diagnostics_print(query.diagnostics, nowhere());
    diagnostics_free(query.diagnostics);
    arena_free(arena);
    return 0;
}
