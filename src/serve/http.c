/* libmicrohttpd calls `handle` once for a request's headers, once for each piece of its body, and once at its end. The
 * connection is then suspended until the scheduler has finished its job, and a last call sends the answer. */
#include "src/serve/http.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "src/serve/assets.h"

#include <inttypes.h>
#include <limits.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* The page may run only its own scripts, and may reach only this server. */
#define CONTENT_POLICY                                                                                                 \
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; connect-src 'self'; "     \
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

typedef struct MHD_Connection HttpConnection;

/* This is one request for a job, from its headers to the end of its answer. */
typedef struct HttpExchange HttpExchange;
struct HttpExchange {
    ScheduledJob job; /* It comes first, so that a pointer to it is one to the exchange. */
    LIST_ENTRY(HttpExchange) link;
    HttpServer *server;
    HttpConnection *connection;
    size_t held_bytes;
    bool is_submitted, lacks_room;
};

static enum MHD_Result send_response(HttpConnection *connection, unsigned status, struct MHD_Response *response,
                                     const char *type)
{
    if (!response)
        return MHD_NO;
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
    MHD_add_response_header(response, "Content-Security-Policy", CONTENT_POLICY);
    MHD_add_response_header(response, "Referrer-Policy", "same-origin");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    const enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static struct MHD_Response *response_of(const char *text)
{
    return MHD_create_response_from_buffer(strlen(text), (void *)text, MHD_RESPMEM_MUST_COPY);
}

static enum MHD_Result send_text(HttpConnection *connection, unsigned status, const char *text)
{
    return send_response(connection, status, response_of(text), "text/plain; charset=utf-8");
}

/* The page has a message for each cause, in its user's language. */
static enum MHD_Result refuse(HttpConnection *connection, unsigned status, const char *cause)
{
    char body[64];
    snprintf(body, sizeof body, "{\"refusal\":\"%s\"}\n", cause);
    return send_response(connection, status, response_of(body), "application/json");
}

static enum MHD_Result refuse_job(HttpConnection *connection, JobEnding ending)
{
    static const struct {
        unsigned status;
        const char *cause;
    } refusals[] = {[JOB_CANCELLED] = {MHD_HTTP_CONFLICT, "cancelled"},
                    [JOB_REFUSED] = {MHD_HTTP_SERVICE_UNAVAILABLE, "busy"},
                    [JOB_OUT_OF_TIME] = {MHD_HTTP_UNPROCESSABLE_CONTENT, "time"},
                    [JOB_OUT_OF_MEMORY] = {MHD_HTTP_UNPROCESSABLE_CONTENT, "memory"},
                    [JOB_TOO_LARGE] = {MHD_HTTP_UNPROCESSABLE_CONTENT, "answer"},
                    [JOB_MALFORMED] = {MHD_HTTP_BAD_REQUEST, "malformed"},
                    [JOB_CRASHED] = {MHD_HTTP_INTERNAL_SERVER_ERROR, "crashed"}};
    return refuse(connection, refusals[ending].status, refusals[ending].cause);
}

static const char *header(HttpConnection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static int socket_of(HttpConnection *connection)
{
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

static struct in6_addr client_of(HttpConnection *connection)
{
    const void *address = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    if (((const struct sockaddr *)address)->sa_family == AF_INET6)
        return ((const struct sockaddr_in6 *)address)->sin6_addr;
    struct in6_addr client = {0};
    memcpy(&client, &((const struct sockaddr_in *)address)->sin_addr, sizeof(struct in_addr));
    return client;
}

static bool read_number(const char *text, uint64_t *number)
{
    char *end = NULL;
    *number = text ? strtoumax(text, &end, 10) : 0;
    return text && end != text && !*end;
}

static bool read_arguments(HttpConnection *connection, ScheduledJob *job)
{
    static const char *const channels[PAGE_CHANNEL_COUNT] = {"run",  "why",     "help",     "edit",    "stamp",
                                                             "file", "diagram", "analysis", "download"};
    const char *channel = MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "channel");
    while (channel && job->channel < PAGE_CHANNEL_COUNT && strcmp(channel, channels[job->channel]) != 0)
        job->channel++;
    return channel && job->channel < PAGE_CHANNEL_COUNT &&
           read_number(MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "page"), &job->page) &&
           read_number(MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "number"), &job->number);
}

/* Makes so many bytes all that the exchange holds. Returns false if there is no room for them. */
static bool hold(HttpExchange *exchange, size_t bytes)
{
    exchange->held_bytes = 0;
    if (bytes <= SMALL_BYTES)
        return true;
    size_t all = bytes, own = bytes;
    for (const HttpExchange *each = LIST_FIRST(&exchange->server->exchanges); each; each = LIST_NEXT(each, link)) {
        all += each->held_bytes;
        own += scheduler_have_same_client(&each->job, &exchange->job) ? each->held_bytes : 0;
    }
    if (all <= MAX_HELD_BYTES && own <= MAX_HELD_BYTES / exchange->server->scheduler->client_shares)
        exchange->held_bytes = bytes;
    return exchange->held_bytes != 0;
}

static void resume(ScheduledJob *job)
{
    const HttpExchange *exchange = (HttpExchange *)job;
    MHD_resume_connection(exchange->connection);
    exchange->server->has_answers = true;
}

static enum MHD_Result begin_job(HttpServer *server, HttpConnection *connection, void **state)
{
    ScheduledJob job = {.client = client_of(connection), .socket = socket_of(connection), .finish = resume};
    uint64_t length;
    if (!read_arguments(connection, &job) || header(connection, MHD_HTTP_HEADER_TRANSFER_ENCODING) ||
        !read_number(header(connection, MHD_HTTP_HEADER_CONTENT_LENGTH), &length))
        return refuse_job(connection, JOB_MALFORMED);
    if (length > MAX_REQUEST_BYTES)
        return refuse(connection, MHD_HTTP_CONTENT_TOO_LARGE, "request");
    HttpExchange *exchange = *state = calloc(1, sizeof *exchange);
    if (!exchange)
        return MHD_NO;
    job.request = memfd_create("request", MFD_CLOEXEC);
    job.answer = memfd_create("answer", MFD_CLOEXEC);
    *exchange = (HttpExchange){.job = job, .server = server, .connection = connection};
    LIST_INSERT_HEAD(&server->exchanges, exchange, link);
    /* A browser does not read a refusal until it has sent the whole body, so that is taken and dropped. */
    exchange->lacks_room = job.request < 0 || job.answer < 0 || !hold(exchange, length);
    return MHD_YES;
}

static enum MHD_Result send_answer(HttpExchange *exchange)
{
    ScheduledJob *job = &exchange->job;
    if (job->ending != JOB_ANSWERED)
        return refuse_job(exchange->connection, job->ending);
    const off_t length = lseek(job->answer, 0, SEEK_END);
    if (ftruncate(job->request, 0) != 0 || !hold(exchange, (size_t)length))
        return refuse_job(exchange->connection, JOB_REFUSED);
    struct MHD_Response *response = MHD_create_response_from_fd((size_t)length, job->answer);
    if (response)
        job->answer = -1;
    return send_response(exchange->connection, MHD_HTTP_OK, response, "application/octet-stream");
}

static enum MHD_Result continue_job(HttpExchange *exchange, const char *piece, size_t *length)
{
    if (*length) {
        exchange->lacks_room = exchange->lacks_room || write(exchange->job.request, piece, *length) != (ssize_t)*length;
        *length = 0;
        return MHD_YES;
    }
    if (exchange->lacks_room || exchange->server->is_stopping)
        return refuse_job(exchange->connection, JOB_REFUSED);
    if (exchange->is_submitted)
        return send_answer(exchange);
    exchange->is_submitted = true;
    MHD_suspend_connection(exchange->connection);
    scheduler_submit(exchange->server->scheduler, &exchange->job);
    return MHD_YES;
}

static enum MHD_Result send_asset(const HttpServer *server, HttpConnection *connection, const char *name)
{
    const Asset *asset = map_get(server->assets, *name ? name : "index.html");
    if (!asset)
        return send_text(connection, MHD_HTTP_NOT_FOUND, _("There is no such page."));
    return send_response(connection, MHD_HTTP_OK,
                         MHD_create_response_from_buffer(asset->length, (void *)asset->bytes, MHD_RESPMEM_PERSISTENT),
                         asset->type);
}

/* The page names its files relative to itself, so its address must end with a slash. */
static enum MHD_Result send_to_page(const HttpServer *server, HttpConnection *connection)
{
    char location[TOKEN_LENGTH + 2];
    snprintf(location, sizeof location, "%s/", server->endpoint->token);
    struct MHD_Response *response = response_of("");
    if (response)
        MHD_add_response_header(response, MHD_HTTP_HEADER_LOCATION, location);
    return send_response(connection, MHD_HTTP_FOUND, response, "text/plain");
}

/* The library closes a connection that is answered before the end of its request. So at first a GET is only marked,
 * with the server as its state. */
static enum MHD_Result handle_get(HttpServer *server, HttpConnection *connection, const char *rest, void **state)
{
    if (*state)
        return *rest ? send_asset(server, connection, rest + 1) : send_to_page(server, connection);
    *state = server;
    return MHD_YES;
}

static enum MHD_Result handle(void *data, HttpConnection *connection, const char *path, const char *method,
                              const char *version, const char *piece, size_t *length, void **state)
{
    HttpServer *server = data;
    (void)version;
    if (*state && *state != server)
        return continue_job(*state, piece, length);
    const char *rest = endpoint_after_token(server->endpoint, path), *origin = header(connection, "Origin");
    const bool is_get = strcmp(method, MHD_HTTP_METHOD_GET) == 0;
    if (!rest || (*rest && *rest != '/'))
        return send_text(connection, MHD_HTTP_FORBIDDEN,
                         _("Open the whole address that imitak serve printed. It changes at each start."));
    if (!endpoint_accepts(server->endpoint, socket_of(connection), header(connection, "Host"), origin) ||
        (!is_get && !origin))
        return send_text(connection, MHD_HTTP_FORBIDDEN,
                         _("The server does not know itself by this address. Use the one that it printed, or start it "
                           "with --url."));
    if (is_get)
        return *length ? MHD_NO : handle_get(server, connection, rest, state);
    if (strcmp(method, MHD_HTTP_METHOD_POST) == 0 && strcmp(rest, "/job") == 0)
        return begin_job(server, connection, state);
    return refuse_job(connection, JOB_MALFORMED);
}

static void end_request(void *data, HttpConnection *connection, void **state, enum MHD_RequestTerminationCode cause)
{
    HttpExchange *exchange = *state;
    (void)connection, (void)cause;
    if (!exchange || *state == data)
        return;
    LIST_REMOVE(exchange, link);
    if (exchange->job.request >= 0)
        close(exchange->job.request);
    if (exchange->job.answer >= 0)
        close(exchange->job.answer);
    free(exchange);
    *state = NULL;
}

static void count_connection(void *data, HttpConnection *connection, void **state,
                             enum MHD_ConnectionNotificationCode event)
{
    HttpServer *server = data;
    (void)connection, (void)state;
    server->connections += event == MHD_CONNECTION_NOTIFY_STARTED ? 1 : -1;
}

/* At its own limit the library would leave a new connection waiting, and this closes it at once. */
static enum MHD_Result admit(void *data, const struct sockaddr *address, socklen_t length)
{
    const HttpServer *server = data;
    (void)address, (void)length;
    return server->connections < MAX_CONNECTIONS ? MHD_YES : MHD_NO;
}

bool http_start(HttpServer *server)
{
    const unsigned per_address = MAX_CONNECTIONS / server->scheduler->client_shares;
    struct MHD_OptionItem options[] = {{MHD_OPTION_LISTEN_SOCKET, server->endpoint->socket, NULL},
                                       {MHD_OPTION_CONNECTION_LIMIT, MAX_CONNECTIONS + 1, NULL},
                                       {MHD_OPTION_PER_IP_CONNECTION_LIMIT, per_address, NULL},
                                       {MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, NULL},
                                       {MHD_OPTION_END, 0, NULL}};
    server->daemon = MHD_start_daemon(MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, admit, server, handle, server,
                                      MHD_OPTION_ARRAY, options, MHD_OPTION_NOTIFY_COMPLETED, end_request, server,
                                      MHD_OPTION_NOTIFY_CONNECTION, count_connection, server, MHD_OPTION_END);
    return server->daemon != NULL;
}

/* The library aborts if it is stopped while a connection is suspended, so each is first given its answer. */
void http_stop(HttpServer *server)
{
    server->is_stopping = true;
    scheduler_close(server->scheduler);
    http_run(server);
    MHD_stop_daemon(server->daemon);
}

void http_run(HttpServer *server)
{
    server->has_answers = false;
    MHD_run(server->daemon);
}

int http_descriptor(const HttpServer *server)
{
    return MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
}

int http_timeout(const HttpServer *server)
{
    MHD_UNSIGNED_LONG_LONG milliseconds;
    if (server->has_answers)
        return 0;
    if (MHD_get_timeout(server->daemon, &milliseconds) != MHD_YES)
        return -1;
    return milliseconds < INT_MAX ? (int)milliseconds : INT_MAX;
}
