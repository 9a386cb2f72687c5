#include "src/report/capture.h"

#include "runtime/base/memory.h"

#include <stdlib.h>

FILE *capture_open(Capture *capture)
{
    capture->stream = open_memstream(&capture->text, &capture->length);
    if (!capture->stream)
        memory_exhausted();
    return capture->stream;
}

char *capture_close(Capture *capture, Arena *arena)
{
    const bool failed = ferror(capture->stream);
    if (fclose(capture->stream) != 0 || failed) {
        free(capture->text);
        memory_exhausted();
    }
    char *text = arena_text(arena, capture->text, capture->length);
    free(capture->text);
    return text;
}
