/* Writes a diagram's graph in the DOT language. Nodes are named by number and every label is HTML-like, so users' text
 * stands in one kind of place only, and is escaped in one way. */
#include "runtime/base/text.h"
#include "src/report/diagram/graph.h"
#include "src/report/escape.h"

#include <string.h>

enum { WRAP_WIDTH = 20, MAX_LABEL_LINES = 6, MAX_WORD = 48 };

#define FONT "fontname=\"Helvetica,Arial,sans-serif\""
#define FLOW_COLOUR "#0072b2"
#define NEGATIVE_COLOUR "#d55e00"
#define MARK_COLOUR "#ffd98a"

static const struct {
    const char *attributes, *fill;
} node_styles[] = {
    [DIAGRAM_LEVEL] = {"shape=box, penwidth=1.8, width=1.3, height=0.7, margin=0.12", "#dcecf7"},
    [DIAGRAM_DELAY] = {"shape=box, peripheries=2, height=0.45", "#dcecf7"},
    [DIAGRAM_RATE] = {"shape=plain", NULL},
    [DIAGRAM_AUXILIARY] = {"shape=ellipse, margin=0.02", "#fff7e3"},
    [DIAGRAM_QUEUE] = {"shape=plain", "#dff3ec"},
    [DIAGRAM_SERVER] = {"shape=circle, penwidth=1.8, margin=0.02", "#dff3ec"},
    [DIAGRAM_CONSTANT] = {"shape=underline, margin=0.03, width=0, height=0, fontsize=9, color=\"#666666\"", NULL},
    [DIAGRAM_CLOUD] = {"shape=plain, fontsize=24, fontcolor=\"#999999\"", NULL},
    [DIAGRAM_MEMORY] = {"shape=cylinder", "#f0f0f0"},
    [DIAGRAM_ENVIRONMENT] = {"shape=plain", "#f0f0f0"},
    [DIAGRAM_AGGREGATE] = {"shape=plain", "#dcecf7"},
    [DIAGRAM_PROCESS] = {"shape=cds, margin=\"0.2,0.16\"", "#f0f0f0"},
    [DIAGRAM_ACTIVITY] = {"shape=box, margin=0.12", "#dcecf7"},
    [DIAGRAM_RESOURCE] = {"shape=hexagon, margin=0.03", "#dff3ec"},
    [DIAGRAM_TALLY] = {"shape=note, margin=0.08", "#f0f0f0"},
    [DIAGRAM_EXIT] = {"shape=doublecircle, width=0.14, fixedsize=true", "#222222"},
    [DIAGRAM_CAUSAL_LEVEL] = {"shape=box, penwidth=1.4, margin=0.1", "#dcecf7"},
    [DIAGRAM_CAUSAL_NAME] = {"shape=box, peripheries=0, margin=0.05, width=0, height=0", "#f4f4f4"},
};

/* Returns the length in bytes of the next line: as many words as fit, and at least one. A word is broken after MAX_WORD
 * characters. */
static size_t line_length(const char *text, size_t width)
{
    size_t length = 0;
    for (size_t next = 0; text[next] && text[next] != '\n'; length = next) {
        next += strspn(text + next, " ");
        for (int characters = 0; !strchr(" \n", text[next]) && characters < MAX_WORD; characters++)
            do
                next++;
            while ((text[next] & 0xc0) == 0x80);
        if (length > 0 && text_width(text, next) > width)
            break;
    }
    return length;
}

static void put_wrapped(FILE *stream, Arena *arena, const char *text, size_t width)
{
    for (int line = 0; *(text += strspn(text, " \n")) && line < MAX_LABEL_LINES; line++) {
        const size_t length = line_length(text, width);
        fputs(line ? "<br/>" : "", stream);
        dot_put_text(stream, arena_text(arena, text, length));
        text += length;
    }
    fputs(*text ? "…" : "", stream);
}

static void put_small(FILE *stream, Arena *arena, const char *text, const char *colour, size_t width)
{
    if (!text || !text[strspn(text, " ")])
        return;
    fprintf(stream, "<br/><font point-size=\"9\" color=\"%s\">", colour);
    put_wrapped(stream, arena, text, width);
    fputs(" </font>", stream);
}

static void put_caption(FILE *stream, Arena *arena, const DiagramNode *node)
{
    const bool constant = node->kind == DIAGRAM_CONSTANT;
    fputs(constant ? "" : "<b>", stream);
    put_wrapped(stream, arena, node->name, MAX_WORD);
    fputs(constant ? "" : "</b>", stream);
    if (constant && node->detail)
        fprintf(stream, " = %s", node->detail);
    put_small(stream, arena, node->description, "#555555", WRAP_WIDTH);
    put_small(stream, arena, constant ? NULL : node->detail, "#9c4a00", 2 * (size_t)WRAP_WIDTH);
}

static void put_contacts(FILE *stream, const Contacts *contacts, char side)
{
    if (contacts->count == 0)
        return;
    fputs("<td><table border=\"0\" cellborder=\"1\" cellspacing=\"0\" cellpadding=\"3\" bgcolor=\"#ffffff\">", stream);
    for (size_t i = 0; i < contacts->count; i++)
        fprintf(stream, "<tr><td port=\"%c%d\" width=\"18\"><font point-size=\"10\">%d</font></td></tr>", side,
                contacts->items[i], contacts->items[i]);
    fputs("</table></td>", stream);
}

static const char *fill_of(const DiagramNode *node)
{
    return node->central || node->marked ? MARK_COLOUR
           : node->has_omitted_neighbour && node->kind != DIAGRAM_EXIT && node_styles[node->kind].fill
               ? "#ffffff"
               : node_styles[node->kind].fill;
}

/* The narrow cells stand for the places at the head of the queue. */
static void put_queue(FILE *stream, Arena *arena, const DiagramNode *node)
{
    enum { PLACES = 3 };
    fprintf(stream, "<table border=\"0\" cellborder=\"1\" cellspacing=\"0\" bgcolor=\"%s\"><tr><td cellpadding=\"8\">",
            fill_of(node));
    put_caption(stream, arena, node);
    for (int i = 0; i < PLACES; i++)
        fputs("</td><td width=\"9\">", stream);
    fputs("</td></tr></table>", stream);
}

static void put_label(FILE *stream, Arena *arena, const DiagramNode *node)
{
    if (node->kind == DIAGRAM_CLOUD) {
        fputs("<table border=\"0\" cellspacing=\"0\" cellpadding=\"0\"><tr><td width=\"36\" height=\"30\" "
              "fixedsize=\"true\" "
              "bgcolor=\"" CLOUD_BACKGROUND "\">" CLOUD_GLYPH "</td></tr></table>",
              stream);
    } else if (node->kind == DIAGRAM_RATE) {
        fputs("<table border=\"0\" cellspacing=\"0\" cellpadding=\"0\"><tr><td></td><td port=\"v\" width=\"24\" "
              "height=\"24\" fixedsize=\"true\" bgcolor=\"" VALVE_BACKGROUND "\">"
              "<font point-size=\"20\">" VALVE_GLYPH
              "</font></td><td></td></tr><tr><td colspan=\"3\" cellpadding=\"2\">",
              stream);
        put_caption(stream, arena, node);
        fputs("</td></tr></table>", stream);
    } else if (node->kind == DIAGRAM_AGGREGATE || node->kind == DIAGRAM_ENVIRONMENT) {
        fputs("<table border=\"0\" cellspacing=\"0\" cellpadding=\"0\"><tr>", stream);
        put_contacts(stream, &node->inputs, 'i');
        fprintf(stream, "<td border=\"1\" cellpadding=\"10\" width=\"64\" height=\"48\" bgcolor=\"%s\">",
                fill_of(node));
        put_caption(stream, arena, node);
        fputs("</td>", stream);
        put_contacts(stream, &node->outputs, 'o');
        fputs("</tr></table>", stream);
    } else if (node->kind == DIAGRAM_QUEUE) {
        put_queue(stream, arena, node);
    } else if (node->name) {
        put_caption(stream, arena, node);
    } else {
        putc(' ', stream);
    }
}

static void put_node(FILE *stream, Arena *arena, const DiagramNode *node)
{
    const bool boxed =
        node->kind == DIAGRAM_QUEUE || node->kind == DIAGRAM_AGGREGATE || node->kind == DIAGRAM_ENVIRONMENT;
    fprintf(stream, "  n%zu [%s", node->number, node_styles[node->kind].attributes);
    if (fill_of(node) && !boxed)
        fprintf(stream, ", style=filled, fillcolor=\"%s\"", fill_of(node));
    fputs(", label=<", stream);
    put_label(stream, arena, node);
    fputs(">]\n", stream);
}

static void put_end(FILE *stream, const Arrow *arrow, bool head)
{
    const DiagramNode *node = head ? arrow->to : arrow->from;
    const int contact = head ? arrow->input : arrow->output;
    fprintf(stream, "n%zu", node->number);
    if (contact)
        fprintf(stream, head ? ":i%d:w" : ":o%d:e", contact);
    else if (arrow->kind == ARROW_FLOW && node->kind == DIAGRAM_RATE)
        fputs(head ? ":v:w" : ":v:e", stream);
}

static const char *arrow_attributes(const Arrow *arrow)
{
    switch (arrow->kind) {
    case ARROW_FLOW:
        return arrow->to->kind == DIAGRAM_RATE ? "color=\"" FLOW_COLOUR "\", penwidth=2.6, weight=50, arrowhead=none"
                                               : "color=\"" FLOW_COLOUR "\", penwidth=2.6, weight=50";
    case ARROW_INFORMATION:
        /* Every feedback loop has such a link. If those took part in the ranking, some pipes would run backwards. */
        if (arrow->from->kind == DIAGRAM_LEVEL || arrow->from->kind == DIAGRAM_RATE)
            return "style=dashed, color=\"#666666\", arrowhead=vee, dir=both, arrowtail=odot, constraint=false";
        return arrow->from->kind == DIAGRAM_CONSTANT
                   ? "style=dashed, color=\"#666666\", arrowhead=vee, weight=3"
                   : "style=dashed, color=\"#666666\", arrowhead=vee, dir=both, arrowtail=odot";
    case ARROW_SIGNAL:
        return "penwidth=1.4, weight=10";
    default:
        return "style=dotted, penwidth=1.4, color=\"#007d5b\", arrowhead=none";
    }
}

/* A link that has no effect in the run has no sign, and is dotted. */
static void put_cause(FILE *stream, const Arrow *arrow)
{
    static const struct {
        const char *sign, *colour;
    } looks[2][2] = {{{"", "#999999"}, {"−", NEGATIVE_COLOUR}}, {{"+", FLOW_COLOUR}, {"±", "#7b3294"}}};
    const char *sign = looks[arrow->positive][arrow->negative].sign;
    const char *colour = looks[arrow->positive][arrow->negative].colour;
    fprintf(stream, " [label=\"%s\", fontsize=15, color=\"%s\", fontcolor=\"%s\"%s%s]\n", sign, colour, colour,
            *sign ? "" : ", style=dotted", arrow->marked ? ", penwidth=3.2, weight=4" : "");
}

static void put_arrow(FILE *stream, Arena *arena, const Arrow *arrow)
{
    fputs("  ", stream);
    put_end(stream, arrow, false);
    fputs(" -> ", stream);
    put_end(stream, arrow, true);
    if (arrow->kind == ARROW_CAUSE) {
        put_cause(stream, arrow);
        return;
    }
    fprintf(stream, " [%s", arrow_attributes(arrow));
    if (arrow->label) {
        fputs(", label=<", stream);
        put_wrapped(stream, arena, arrow->label, MAX_WORD);
        putc('>', stream);
    }
    fputs("]\n", stream);
}

static void put_title(FILE *stream, const DiagramGraph *graph, const char *title)
{
    const bool has_title = title && title[strspn(title, " ")];
    if (!has_title && !graph->caption)
        return;
    fputs("  label=<", stream);
    if (has_title) {
        fputs("<b>", stream);
        put_wrapped(stream, graph->arena, title, 4 * (size_t)WRAP_WIDTH);
        fputs("</b><br/>", stream);
    }
    if (graph->caption) {
        dot_put_text(stream, graph->caption);
        fputs("<br/>", stream);
    }
    fputs(" >\n", stream);
}

void diagram_put_dot(const DiagramGraph *graph, const char *title, FILE *stream)
{
    fputs("digraph model {\n"
          "  graph [rankdir=LR, nodesep=0.25, ranksep=0.4, pad=0.15, labelloc=t, fontsize=15, " FONT "]\n"
          "  node [fontsize=11, color=\"#222222\", " FONT "]\n"
          "  edge [fontsize=9, color=\"#222222\", arrowsize=0.7, " FONT "]\n",
          stream);
    if (graph->is_causal)
        fputs("  graph [rankdir=TB, nodesep=0.4, ranksep=0.2]\n", stream);
    put_title(stream, graph, title);
    for (size_t i = 0; i < graph->nodes.count; i++)
        if (!graph->nodes.items[i]->omitted)
            put_node(stream, graph->arena, graph->nodes.items[i]);
    for (size_t i = 0; i < graph->arrows.count; i++)
        if (!graph->arrows.items[i].from->omitted && !graph->arrows.items[i].to->omitted)
            put_arrow(stream, graph->arena, &graph->arrows.items[i]);
    fputs("}\n", stream);
}
