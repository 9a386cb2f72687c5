/* The workbench: a web server whose page edits and runs models. docs/architecture.md describes its parts. */
#ifndef IMITAK_SERVE_SERVE_H
#define IMITAK_SERVE_SERVE_H

#include "src/command/command.h"

/* Serves until a signal asks the program to end. */
Command serve_workbench;

#endif
