/* Answers HTTP requests. After the token, a GET names an asset, and a POST to "job" hands its body to a worker:
 *
 *     POST /TOKEN/job?page=NUMBER&channel=NAME&number=NUMBER
 *
 * The server never reads a body or an answer, and keeps both outside its own memory. worker/task.h gives their form. A
 * job that has no answer gets an error status, and a body such as {"refusal":"time"}. */
#ifndef IMITAK_SERVE_HTTP_H
#define IMITAK_SERVE_HTTP_H

#include "src/serve/endpoint.h"
#include "src/serve/scheduler.h"

#include <sys/queue.h>

typedef struct {
    const Endpoint *endpoint;
    const Map *assets;
    JobScheduler *scheduler;

    struct MHD_Daemon *daemon;
    size_t connections;
    LIST_HEAD(, HttpExchange) exchanges;
    bool is_stopping;
    bool has_answers; /* Some job has finished since the last http_run. */
} HttpServer;

/* The first three members must be set. The server takes over the endpoint's socket. Returns false if it cannot start.
 */
bool http_start(HttpServer *server);

/* Closes the scheduler too. */
void http_stop(HttpServer *server);

/* http_run does all that can be done without waiting. Call it again when the descriptor is readable, or after the
 * milliseconds that http_timeout gives, unless they are -1. */
void http_run(HttpServer *server);
int http_descriptor(const HttpServer *server);
int http_timeout(const HttpServer *server);

#endif
