/* A worker is a process that does one job, within limits, and ends. It alone reads what a browser has sent. */
#ifndef IMITAK_SERVE_WORKER_WORKER_H
#define IMITAK_SERVE_WORKER_WORKER_H

#include "src/serve/workbench.h"

/* These are its exit statuses. Any other means that it has crashed. */
enum { WORKER_ANSWERED, WORKER_OUT_OF_MEMORY = 10, WORKER_TOO_LARGE, WORKER_MALFORMED };

/* Call it in a fork of the server. `folder` does not exist yet. A worker that is cut short may leave it behind. */
_Noreturn void worker_main(const Workbench *workbench, const char *folder, int request, int answer);

#endif
