/* This is the table of the REPL's commands, from which come their names, their help and their completion. The other
 * files of this folder hold the handlers. */
#ifndef IMITAK_SESSION_REPL_COMMANDS_COMMAND_H
#define IMITAK_SESSION_REPL_COMMANDS_COMMAND_H

#include "grammar/keywords.h"
#include "src/session/repl/session.h"

/* The argument is the rest of the line without its outer blanks and, unless it names a file, without its comment.
 * Errors go to the session's diagnostics. */
typedef void ReplCommandHandler(Session *session, const Source *argument);

/* The kind of a command's argument decides how it is completed. */
typedef enum { TAKES_NOTHING, TAKES_NUMBER, TAKES_NAMES, TAKES_FILE, TAKES_TOPIC } ReplArgumentKind;

typedef struct {
    const char *words[LANGUAGE_COUNT]; /* The Ukrainian name is NULL where it is the same as the Russian one. */

    /* Help shows the translation of this. It is in square brackets if the argument is optional, and NULL if the command
     * takes none. */
    const char *argument;
    ReplArgumentKind argument_kind;
    ReplCommandHandler *handler;
    const char *help; /* This is translated when it is shown. */
} ReplCommand;

/* The table ends with a row whose handler is NULL. */
extern const ReplCommand repl_commands[];

/* Returns the command that a word names, either in full or as a prefix that fits no other command. Returns NULL if
 * there is none. */
const ReplCommand *repl_command_find(Arena *arena, const char *word, size_t length);

/* Tells whether a key is the full name of a command. Prefixes and the shortest synonyms do not count. */
bool repl_command_is_name(Arena *arena, const char *key);

/* Executes a command. `line` is the text after the colon. */
void repl_command_execute(Session *session, const char *line);

#endif
