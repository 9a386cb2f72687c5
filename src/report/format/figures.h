/* Draws all that a picture shows as blocks, which a format stacks, pages or writes one by one. */
#ifndef IMITAK_REPORT_FORMAT_FIGURES_H
#define IMITAK_REPORT_FORMAT_FIGURES_H

#include "src/report/section.h"

typedef enum { BLOCK_TITLE, BLOCK_HEADING, BLOCK_FIGURE, BLOCK_FINDINGS, BLOCK_REMARK } PictureBlockKind;

typedef struct PictureBlock PictureBlock;
struct PictureBlock {
    PictureBlockKind kind;
    const char *body; /* These SVG elements fill a box of CANVAS_WIDTH by `height`. */
    double height;
    const PictureBlock *heading; /* A figure stands under this heading, which names its run. It may be NULL. */
};

typedef VEC(const PictureBlock *) PictureBlocks;

/* Gives the title, which may be NULL, each section's charts, and then those that compare the sections. */
PictureBlocks figures_draw(Arena *arena, const char *title, const Sections *sections);

#endif
