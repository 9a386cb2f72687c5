/* The figures that a model asks for with PLOTXY, HIST and BARS. */
#ifndef IMITAK_REPORT_REQUEST_H
#define IMITAK_REPORT_REQUEST_H

#include "runtime/run.h"
#include "src/report/section.h"

/* One figure in the making. It lives in the section's arena, and adds its chart to the section. */
typedef struct Gathering Gathering;

Gathering *gathering_new(Section *section, const Request *request);

/* A phase portrait and a histogram need every step. */
void gathering_take(Gathering *gathering, const Run *run);
void gathering_finish(Gathering *gathering, const Run *run);

/* "title", or "title(2)" for an element of an array, which counts from 0. */
const char *request_element_title(Arena *arena, const char *title, const Variable *variable, size_t element);

#endif
