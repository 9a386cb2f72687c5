/* Puts the run's numbers into a statement, for :why. */
#ifndef IMITAK_SESSION_REPL_COMMANDS_SUBSTITUTION_H
#define IMITAK_SESSION_REPL_COMMANDS_SUBSTITUTION_H

#include "src/session/repl/session.h"

/* Returns the statement's value as a text, with the numbers that it read for one element. The equation must be the
 * statement's own for that element. If it gives an initial value, set `at_start`. */
const char *substitution_text(Session *session, const Statement *statement, const Equation *equation, size_t element,
                              bool at_start);

#endif
