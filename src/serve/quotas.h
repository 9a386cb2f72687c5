/* These are the limits that docs/workbench.md states. */
#ifndef IMITAK_SERVE_QUOTAS_H
#define IMITAK_SERVE_QUOTAS_H

enum {
    /* Unless a proxy stands in front, one address may have only half of the connections, the jobs and the held bytes.
     */
    MAX_CONNECTIONS = 512,
    MAX_JOBS = 256, /* This counts those that wait and those that run. */
    MAX_BACKGROUND_JOBS = 32,
    IDLE_SECONDS = 30,

    MAX_REQUEST_BYTES = 32 << 20,
    MAX_ANSWER_BYTES = 64 << 20, /* No file that a worker writes may be larger either. */
    MAX_FILES = 2000,            /* So many files are listed, or sent with a job. */

    /* The requests and answers that are on their way may hold this much. Small ones are not counted, so that sliders
     * keep working while large ones are refused. */
    MAX_HELD_BYTES = 512 << 20,
    SMALL_BYTES = 512 << 10,

    /* These are the defaults for one job, in seconds and in MiB. */
    CLASSROOM_SECONDS = 30,
    CLASSROOM_MEMORY = 512,
    PERSONAL_SECONDS = 600,
    PERSONAL_MEMORY = 4096,

    CLASSROOM_THREADS = 2,
};

#endif
