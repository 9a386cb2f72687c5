#include "src/serve/assets.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "src/cli/folders.h"
#include "src/report/file.h"
#include "src/report/format/page_assets.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Map *assets;
    Arena *arena;
    Diagnostics *diagnostics;
} AssetLoader;

/* Returns NULL for a file that a page has no use for. */
static const char *media_type(const char *name)
{
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".json", "application/json"}};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strcmp(file_extension(name), types[i][0]) == 0)
            return types[i][1];
    return NULL;
}

static void add_text(const AssetLoader *loader, const char *name, const char *text)
{
    const Asset asset = {media_type(name), text, strlen(text)};
    map_put(loader->assets, loader->arena, arena_copy_string(loader->arena, name),
            arena_copy(loader->arena, &asset, 1, sizeof asset));
}

static bool add_file(const AssetLoader *loader, const char *name, const char *folder, const char *file)
{
    const char *path = arena_printf(loader->arena, "%s/%s", folder, file);
    FILE *stream = fopen(path, "re");
    char *text = NULL;
    const bool is_read = stream && getdelim(&text, &(size_t){0}, '\0', stream) > 0;
    if (is_read)
        add_text(loader, name, arena_copy_string(loader->arena, text));
    else
        diagnose_error(loader->diagnostics, NO_SPAN, _("cannot read %s: %s"), path, strerror(errno));
    free(text);
    if (stream)
        fclose(stream);
    return is_read;
}

static bool add_page(const AssetLoader *loader)
{
    const char *folder = folders_workbench(loader->arena);
    bool is_read = add_file(loader, "index.html", folder, "index.html");
    DIR *entries = opendir(folder);
    for (const struct dirent *entry; is_read && entries && (entry = readdir(entries));)
        if (*entry->d_name != '.' && media_type(entry->d_name))
            is_read = add_file(loader, entry->d_name, folder, entry->d_name);
    if (entries)
        closedir(entries);
    return is_read;
}

static bool add_editor(const AssetLoader *loader)
{
    static const char *const files[] = {"lib/codemirror.js",           "lib/codemirror.css",
                                        "addon/dialog/dialog.js",      "addon/dialog/dialog.css",
                                        "addon/edit/matchbrackets.js", "addon/hint/show-hint.js",
                                        "addon/hint/show-hint.css",    "addon/search/searchcursor.js",
                                        "addon/search/search.js",      "mode/xml/xml.js"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (!add_file(loader, arena_printf(loader->arena, "codemirror/%s", files[i]), CODEMIRROR_DIR, files[i])) {
            diagnose_hint(loader->diagnostics, _("install the package libjs-codemirror"));
            return false;
        }
    return true;
}

bool assets_load(Map *assets, Arena *arena, Diagnostics *diagnostics)
{
    const AssetLoader loader = {assets, arena, diagnostics};
    const char *grammars = folders_grammars(arena);
    add_text(&loader, "report.css", page_style);
    add_text(&loader, "report.js", page_script);
    return add_page(&loader) && add_editor(&loader) &&
           add_file(&loader, "imitak.json", grammars, "imitak.tmLanguage.json") &&
           add_file(&loader, "dynamo.json", grammars, "dynamo.tmLanguage.json");
}
