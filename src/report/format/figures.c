#include "src/report/format/figures.h"

#include "runtime/base/i18n.h"
#include "src/report/capture.h"
#include "src/report/chart/svg_chart.h"
#include "src/report/compare.h"

enum { FIGURE_GAP = 12 };

static const PictureBlock *add_block(PictureBlocks *blocks, Arena *arena, PictureBlock block)
{
    const PictureBlock *copy = arena_copy(arena, &block, 1, sizeof block);
    VEC_PUSH(arena, *blocks, copy);
    return copy;
}

/* Adds nothing, and returns NULL, if the text is NULL. */
static const PictureBlock *add_text(PictureBlocks *blocks, Arena *arena, PictureBlockKind kind, const char *text,
                                    TextStyle text_style)
{
    if (!text)
        return NULL;
    Capture capture;
    Canvas canvas = {.arena = arena, .stream = capture_open(&capture), .width = CANVAS_WIDTH};
    canvas_paragraph(&canvas, text, text_style);
    return add_block(blocks, arena, (PictureBlock){kind, capture_close(&capture, arena), .height = ceil(canvas.y)});
}

static const PictureBlock *add_heading(PictureBlocks *blocks, Arena *arena, const char *name)
{
    return add_text(blocks, arena, BLOCK_HEADING, name, (TextStyle){.size = 15, .bold = true, .colour = MUTED_COLOUR});
}

/* Returns how many figures it drew. */
static size_t add_group(PictureBlocks *blocks, Arena *arena, const char *name, Chart *const *charts, size_t count)
{
    SvgCharts svgs = {0};
    for (size_t i = 0; i < count; i++)
        svg_chart_draw(&svgs, arena, charts[i]);
    const PictureBlock *heading = add_heading(blocks, arena, svgs.count ? name : NULL);
    for (size_t i = 0; i < svgs.count; i++)
        add_block(blocks, arena,
                  (PictureBlock){BLOCK_FIGURE, svgs.items[i]->body, svgs.items[i]->height + FIGURE_GAP, heading});
    return svgs.count;
}

/* A section with no chart shows its findings, which say why. */
static void add_section(PictureBlocks *blocks, Arena *arena, const Section *section, const char *name)
{
    const size_t figures = add_group(blocks, arena, name, section->charts.items, section->charts.count);
    if (figures == 0 && (section->findings.count || section->preface || section->remark))
        add_heading(blocks, arena, name);
    for (size_t i = 0; figures == 0 && i < section->findings.count; i++)
        add_text(blocks, arena, BLOCK_FINDINGS, section->findings.items[i], (TextStyle){0});
    add_text(blocks, arena, BLOCK_REMARK, section->preface, (TextStyle){0});
    add_text(blocks, arena, BLOCK_REMARK, section->remark, (TextStyle){0});
}

PictureBlocks figures_draw(Arena *arena, const char *title, const Sections *sections)
{
    PictureBlocks blocks = {0};
    add_text(&blocks, arena, BLOCK_TITLE, title, (TextStyle){.size = 17, .bold = true});
    for (size_t i = 0; i < sections->count; i++)
        add_section(&blocks, arena, sections->items[i],
                    sections->count > 1 ? compare_section_title(arena, sections, i) : sections->items[i]->title);
    const Charts comparisons = compare_sections(arena, sections);
    add_group(&blocks, arena, _("The runs compared"), comparisons.items, comparisons.count);
    return blocks;
}
