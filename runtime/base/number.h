/* Converts numbers to and from text in the same way in every locale, since a program that embeds the library may have
 * set LC_NUMERIC. */
#ifndef IMITAK_RUNTIME_BASE_NUMBER_H
#define IMITAK_RUNTIME_BASE_NUMBER_H

/* It is returned by value, so that `number_short(x).text` can stand in an argument list. */
typedef struct {
    char text[32];
} NumberText;

/* Writes the number with the fewest digits that read back to the same double. */
NumberText number_exact(double value);

enum { SHORT_DIGITS = 6 };

/* Writes the number for people, with at most so many significant digits, from 1 to 17. Up to 10^12 the whole part is
 * written out in full, even if it has more. */
NumberText number_rounded(double value, int digits);

/* Does the same with SHORT_DIGITS, for tables and messages. */
NumberText number_short(double value);

/* Reads a number as strtod does in the "C" locale. */
double number_read(const char *text, char **end);

#endif
