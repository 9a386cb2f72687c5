/* Reads the options of `imitak study` whose values have a syntax of their own. */
#ifndef IMITAK_COMMAND_STUDY_OPTIONS_H
#define IMITAK_COMMAND_STUDY_OPTIONS_H

#include "src/command/options.h"
#include "src/session/study/request.h"

/* Adds --vary, --versus, --precision and --quantiles to the request, which has its replications already. It needs no
 * model. Returns false after reporting a wrong call. */
bool study_options_read(const Options *options, StudyRequest *request, Arena *arena, Diagnostics *diagnostics);

#endif
