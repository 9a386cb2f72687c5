/* The data of a Gantt chart: a lane for each channel, with the intervals in which it was busy, blocked or broken. A
 * chart of a long run could not be read, so it ends where its busiest lane has MAX_INTERVALS. */
#ifndef IMITAK_REPORT_CHART_GANTT_H
#define IMITAK_REPORT_CHART_GANTT_H

#include "src/report/chart/chart.h"

enum { MAX_LANES = 64, MAX_INTERVALS = 100 };

typedef enum { GANTT_BUSY, GANTT_BLOCKED, GANTT_BROKEN } GanttState;

/* Each style is an entry of the legend. */
typedef struct {
    const char *title;
    GanttState kind;
    size_t colour;
} GanttStyle;

typedef struct {
    double from, to;
    size_t style;
    uint64_t serial; /* This is the serial number of the signal, or 0 if there is none. */
    bool is_cut;     /* The chart ends at `to`, and the interval had not ended. */
    int digits;      /* Its ends are shown with so many significant digits, which gantt_finish chooses. */
} GanttInterval;

typedef struct {
    size_t object, channel; /* Lanes are sorted by these two numbers. */
    const char *object_name;
    VEC(GanttInterval) intervals;
    bool open; /* The last interval has not ended. */
} GanttLane;

struct Gantt {
    Arena *arena;
    VEC(GanttLane) lanes;
    VEC(GanttStyle) styles;
    Range time;
    int digits;         /* Times are shown with at least so many significant digits. With 0 they have the usual 6. */
    bool truncated;     /* The chart ends early, because a lane is full. */
    bool lanes_omitted; /* Channels past MAX_LANES were left out. */
};

/* This tells what a channel does from `time` on. */
typedef struct {
    double time;
    size_t object, channel; /* Channels count from 1. */
    const char *object_name;
    const char *title; /* The legend names the state by this text. It is NULL if the channel is idle. */
    GanttState kind;
    size_t colour; /* This numbers the colour of a busy state, which must be the same in every run. */
    uint64_t serial;
} GanttChange;

Gantt *gantt_new(Arena *arena);

/* Changes must come in the order of their times. Their texts are copied. */
void gantt_change(Gantt *gantt, const GanttChange *change);

/* Ends the open intervals, drops the objects in which nothing took time, and gives the chart its data and its note.
 * `run` is the time that the run covered. */
void gantt_finish(Gantt *gantt, Range run, Chart *chart);

#endif
