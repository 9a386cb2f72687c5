/* Writes users' text into other languages so that it stays text. Bytes that are not UTF-8 become U+FFFD. */
#ifndef IMITAK_REPORT_ESCAPE_H
#define IMITAK_REPORT_ESCAPE_H

#include <stdio.h>

/* A string with its quotes, or null for NULL. It is also safe inside a page's script element. */
void json_put_text(FILE *stream, const char *text);

/* Digits that read back to the same double, or null if it is not finite. */
void json_put_number(FILE *stream, double value);

/* One cell, quoted if need be. Text that a spreadsheet would take for a formula gets an apostrophe before it. */
void csv_put_text(FILE *stream, const char *text, char separator);

/* Digits that read back to the same double, or nothing if it is not finite. */
void csv_put_number(FILE *stream, double value);

/* Character data, or the inside of a quoted attribute, for SVG and HTML. */
void xml_put_text(FILE *stream, const char *text);

/* The inside of an HTML-like label of Graphviz. */
void dot_put_text(FILE *stream, const char *text);

/* For a terminal: each control character becomes a space, so that none can move the cursor. */
void terminal_put_text(FILE *stream, const char *text);
void terminal_put_line(FILE *stream, const char *text); /* the same, and a line end */

#endif
