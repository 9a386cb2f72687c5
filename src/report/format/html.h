/* Writes the small pieces of an HTML page. */
#ifndef IMITAK_REPORT_FORMAT_HTML_H
#define IMITAK_REPORT_FORMAT_HTML_H

#include <stdio.h>

/* `tag` is a name and any attributes. Writes nothing if the text is NULL. */
void html_put_element(FILE *stream, const char *tag, const char *text);

/* Writes a blank, and then the attribute. */
void html_put_attribute(FILE *stream, const char *name, const char *value);

/* Opens a <div> of controls, which stays hidden unless the page's script runs. */
void html_open_controls(FILE *stream);

/* Writes the buttons that zoom in, zoom out and show the whole of a picture. */
void html_put_zoom_buttons(FILE *stream);

/* Writes those buttons, and opens the <div> in which a diagram is zoomed. */
void html_open_diagram(FILE *stream);

/* The script finds the button by its name. The label says in words what the symbol means. */
void html_put_button(FILE *stream, const char *name, const char *symbol, const char *label);

#endif
