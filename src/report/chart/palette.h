/* The colours of lines, by their numbers from 0. They are Okabe and Ito's, which colour-blind readers can tell apart.
 */
#ifndef IMITAK_REPORT_CHART_PALETTE_H
#define IMITAK_REPORT_CHART_PALETTE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Past this many lines the colours repeat, each time with other dashes. */
enum { PALETTE_SIZE = 7 };

/* This colour of the palette is pale enough for a dark line to show on it. */
#define PALETTE_SKY_BLUE "#56b4e9"

/* Both return "#rrggbb". The second is the same hue, made dark enough for text. */
const char *palette_colour(size_t number);
const char *palette_text_colour(size_t number);

/* Every line but the first has dashes, so that one beneath it shows, and so that a grey print tells them apart. This
 * returns which of PALETTE_SIZE patterns it has, where 0 is solid. */
size_t palette_dash_number(size_t number);

/* Returns an SVG attribute with a space before it, or the empty text for a solid line. */
const char *palette_dashes(size_t number);

/* The rest give colours as 0xrrggbb. An area can have no dashes, so past PALETTE_SIZE it is paler or darker. */
uint32_t palette_line_rgb(size_t number);
uint32_t palette_area_rgb(size_t number);

/* Returns the colour of a box that has white text on it. It is never black, and is darker each time that the hues
 * repeat. */
uint32_t palette_box_rgb(size_t number);

/* Returns the colour of a heat map at a fraction of its scale. It goes from pale to dark, or if it `diverges`, from
 * blue through white to red. */
uint32_t palette_heat_rgb(double fraction, bool diverges);

/* Tells whether text on this colour should be white. */
bool palette_is_dark(uint32_t rgb);

/* It is returned by value, so that `palette_text(rgb).text` can stand in an argument list. */
typedef struct {
    char text[sizeof "#rrggbb"];
} ColourText;

ColourText palette_text(uint32_t rgb);

#endif
