/* Questions that got no answer are not kept, so a run that asks at every step into an empty input does not grow. */
#include "runtime/journal.h"

#include "runtime/base/memory.h"

#include <stdlib.h>

void journal_add(Journal *journal, JournalEntry entry)
{
    if (journal->count == journal->capacity) {
        journal->entries = memory_resize(journal->entries, 2 * journal->count + 1, sizeof entry);
        journal->capacity = 2 * journal->count + 1;
    }
    journal->entries[journal->count++] = entry;
}

Journal journal_copy(const Journal *journal)
{
    if (!journal->count)
        return (Journal){0};
    return (Journal){memory_copy(journal->entries, journal->count, sizeof(JournalEntry)), journal->count,
                     journal->count};
}

void journal_free(Journal *journal)
{
    free(journal->entries);
    *journal = (Journal){0};
}
