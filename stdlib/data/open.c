/* Chooses the reader for a file. */
#include "runtime/base/confinement.h"
#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "stdlib/data/readers.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

SheetFormat sheet_format(const char *path)
{
    static const struct {
        const char *extension;
        SheetFormat format;
    } known[] = {
        {".csv", SHEET_CSV}, {".tsv", SHEET_TSV},  {".xlsx", SHEET_XLSX}, {".xlsm", SHEET_XLSX},
        {".xls", SHEET_XLS}, {".txt", SHEET_TEXT}, {".tab", SHEET_TEXT},
    };
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(known); i++)
        if (strcasecmp(extension, known[i].extension) == 0)
            return known[i].format;
    return SHEET_UNKNOWN;
}

/* Excel 97 to 2003 saved workbooks in this container, and later versions still use it for a workbook with a
 * password. */
static bool is_compound_file(const char *bytes, size_t length)
{
    static const char signature[] = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";
    return length >= strlen(signature) && memcmp(bytes, signature, strlen(signature)) == 0;
}

/* `path` is NULL if the bytes are not a file's. Programs often give the name .xls to a newer workbook. */
static void read_bytes(Workbook *book, const char *path, const char *bytes, size_t length, FileForm form)
{
    const SheetFormat format = form.format;
    const char *save_again = _("open it in Excel or LibreOffice, and use Save As to make an .xlsx file");
    if (format == SHEET_UNKNOWN)
        workbook_fail(book, save_again, _("only .xlsx, .xls, .csv, .tsv, .tab and .txt files can be read"));
    else if (is_compound_file(bytes, length) && format == SHEET_XLS && path)
        xls_read(book, path);
    else if (is_compound_file(bytes, length))
        workbook_fail(book, save_again, _("it is in the old .xls format, or has a password"));
    else if (format == SHEET_XLSX || format == SHEET_XLS)
        xlsx_read(book, bytes, length);
    else
        delimited_read(book, bytes, length, form);
}

static Workbook *workbook_new(Arena *arena)
{
    Workbook *book = NEW(arena, Workbook);
    book->arena = arena;
    return book;
}

static bool check_size(Workbook *book, uint64_t length)
{
    return length <= MAX_DATA_BYTES ||
           workbook_fail(book, _("copy the data that the model needs into a file of their own"),
                         _("it is larger than %d MiB"), MAX_DATA_BYTES >> 20);
}

Workbook *workbook_from_bytes(Arena *arena, const char *bytes, size_t length, SheetFormat format, DataEncoding encoding)
{
    Workbook *book = workbook_new(arena);
    if (check_size(book, length))
        read_bytes(book, NULL, bytes, length, (FileForm){format, .encoding = encoding});
    return book;
}

static void read_file(Workbook *book, const char *path, size_t size, FileForm form)
{
    char *bytes = memory_alloc(size + 1, 1);
    FILE *file = fopen(path, "rbe");
    const size_t length = file ? fread(bytes, 1, size, file) : 0;
    if (!file || ferror(file))
        workbook_fail(book, NULL, "%s", strerror(errno));
    if (file)
        fclose(file);
    if (!book->error)
        read_bytes(book, path, bytes, length, form);
    free(bytes);
}

static Workbook *open_file(Arena *arena, const char *path, FileForm form)
{
    Workbook *book = workbook_new(arena);
    struct stat status;
    if (!confinement_allows(path)) {
        workbook_fail(book, NULL, "%s", confinement_cause());
    } else if (stat(path, &status) != 0) {
        const int error = errno;
        workbook_fail(book, error == ENOENT ? _("a data file is looked for beside the model") : NULL, "%s",
                      strerror(error));
    } else if (!S_ISREG(status.st_mode)) {
        workbook_fail(book, NULL, _("it is not an ordinary file"));
    } else if (check_size(book, (uint64_t)status.st_size)) {
        read_file(book, path, (size_t)status.st_size, form);
    }
    return book;
}

Workbook *workbook_from_file(Arena *arena, const char *path, DataEncoding encoding)
{
    return open_file(arena, path, (FileForm){sheet_format(path), .encoding = encoding});
}

Workbook *workbook_from_delimited_file(Arena *arena, const char *path, char separator, DataEncoding encoding)
{
    return open_file(arena, path, (FileForm){SHEET_TEXT, encoding, .separator = separator});
}

Workbook *workbook_from_lines(Arena *arena, const char *path, DataEncoding encoding)
{
    return open_file(arena, path, (FileForm){SHEET_TEXT, encoding, .as_lines = true});
}
