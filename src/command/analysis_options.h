/* Reads the options that fit, optimise and sensitivity share. */
#ifndef IMITAK_COMMAND_ANALYSIS_OPTIONS_H
#define IMITAK_COMMAND_ANALYSIS_OPTIONS_H

#include "src/command/command_line.h"
#include "src/session/analysis/request.h"

/* Fills the request, which then points to `call`. Returns false after reporting a wrong call. */
bool analysis_options_read(const CommandCall *call, Job *job, AnalysisRequest *request);

/* Returns false, with an error, unless an option was given. `example` shows a value for it. */
bool analysis_options_require(const CommandCall *call, size_t count, const char *option, const char *example);

#endif
