/* Takes apart the values of options that hold numbers and names. */
#ifndef IMITAK_COMMAND_OPTION_VALUES_H
#define IMITAK_COMMAND_OPTION_VALUES_H

#include "src/command/options.h"

typedef VEC(double) DoubleList;

/* Adds the finite numbers that `separator` parts to the list. Returns false if the text holds anything else. */
bool option_read_numbers(Arena *arena, const char *text, char separator, DoubleList *numbers);

/* These return what stands before the equals sign of NAME=VALUE, without outer blanks, and what follows it. */
const char *option_name_in(Arena *arena, const char *assignment);
const char *option_value_in(const char *assignment);

/* Reads a percent above 0 and up to 100. Returns false after an error. */
bool option_read_percent(const char *option, const char *text, double *percent, Diagnostics *diagnostics);

/* All the spellings of a name have one key. */
const char *option_name_key(Arena *arena, const char *name);

/* `claims` has the option that gives each name its value. Returns false, with an error, if this name has one already.
 */
bool option_claim(Map *claims, const char *name, const char *option, Arena *arena, Diagnostics *diagnostics);

/* Returns the claims of --until, --every and --seed. */
Map option_claims_of_quantities(const Options *options, Arena *arena, Diagnostics *diagnostics);

/* Returns false, with an error, if a name is varied, drawn or freed when another option gives its value too. */
bool option_names_are_distinct(const Options *options, Arena *arena, Diagnostics *diagnostics);

#endif
