#include "src/report/chart/palette.h"

#include "runtime/base/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WHITE = 0xffffff, BLACK = 0, GREY = 0x777777 };

static const struct {
    const char *colour, *text_colour;
} palette[PALETTE_SIZE] = {
    {"#0072b2", "#0066a0"}, {"#d55e00", "#b85100"},        {"#009e73", "#007d5b"}, {"#cc79a7", "#a64d7f"},
    {"#e69f00", "#9c6c00"}, {PALETTE_SKY_BLUE, "#2a7fae"}, {"#222222", "#222222"},
};

const char *palette_colour(size_t number)
{
    return palette[number % PALETTE_SIZE].colour;
}

const char *palette_text_colour(size_t number)
{
    return palette[number % PALETTE_SIZE].text_colour;
}

size_t palette_dash_number(size_t number)
{
    return (number + number / PALETTE_SIZE) % PALETTE_SIZE;
}

const char *palette_dashes(size_t number)
{
    static const char *const dashes[PALETTE_SIZE] = {
        "",
        " stroke-dasharray=\"8 5\"",
        " stroke-dasharray=\"3 2\"",
        " stroke-dasharray=\"11 4 2 4\"",
        " stroke-dasharray=\"18 6\"",
        " stroke-dasharray=\"4 7\"",
        " stroke-dasharray=\"9 3 2 3 2 3\"",
    };
    return dashes[palette_dash_number(number)];
}

uint32_t palette_line_rgb(size_t number)
{
    return (uint32_t)strtoul(palette_colour(number) + 1, NULL, 16);
}

static uint32_t mix(uint32_t from, uint32_t to, double share)
{
    uint32_t rgb = 0;
    for (int shift = 0; shift < 24; shift += 8)
        rgb |= (uint32_t)lround((from >> shift & 0xff) * (1 - share) + (to >> shift & 0xff) * share) << shift;
    return rgb;
}

uint32_t palette_area_rgb(size_t number)
{
    static const double tints[] = {0, 0.55, -0.4, 0.8, -0.65, 0.3, -0.2};
    const double tint = tints[number / PALETTE_SIZE % COUNT_OF(tints)];
    /* The palette's last colour is black, which is too heavy for an area. */
    const uint32_t hue = number % PALETTE_SIZE == PALETTE_SIZE - 1 ? GREY : palette_line_rgb(number);
    return mix(hue, tint > 0 ? WHITE : BLACK, fabs(tint));
}

uint32_t palette_box_rgb(size_t number)
{
    enum { HUES = PALETTE_SIZE - 1 };
    static const double shades[] = {0, 0.4, 0.2, 0.55};
    return mix(palette_line_rgb(number % HUES), BLACK, shades[number / HUES % COUNT_OF(shades)]);
}

uint32_t palette_heat_rgb(double fraction, bool diverges)
{
    static const uint32_t stops[][3] = {{0xfcf6cf, 0x4fb3a9, 0x0b2e6b}, {0x005a94, 0xf7f7f7, 0xb84000}};
    const size_t half = fraction > 0.5;
    return mix(stops[diverges][half], stops[diverges][half + 1], 2 * fraction - (double)half);
}

bool palette_is_dark(uint32_t rgb)
{
    return 0.299 * (rgb >> 16 & 0xff) + 0.587 * (rgb >> 8 & 0xff) + 0.114 * (rgb & 0xff) < 128;
}

ColourText palette_text(uint32_t rgb)
{
    ColourText colour;
    snprintf(colour.text, sizeof colour.text, "#%06x", (unsigned)(rgb & WHITE));
    return colour;
}
