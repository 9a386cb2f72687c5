/* Where the server listens, and which requests are meant for it. */
#ifndef IMITAK_SERVE_ENDPOINT_H
#define IMITAK_SERVE_ENDPOINT_H

#include "runtime/base/diagnostics.h"
#include "src/session/words.h"

/* The token is four groups of four letters or digits, which hold 80 random bits. */
enum { TOKEN_LENGTH = 19 };

typedef struct {
    int socket;
    char token[TOKEN_LENGTH + 1];
    const char *name; /* This host name was given to listen on. It is NULL if a number was, or nothing. */

    /* These describe the address under which a proxy shows the server, and are NULL if there is none. They are such as
     * "https://example.org/sd", "https://example.org" and "example.org". */
    const char *public_url, *public_origin, *public_host;
} Endpoint;

/* All three return false after an error. The first takes a text such as "0.0.0.0:8000". The second listens on loopback,
 * and if it can gives the same folder the same port each time, since a browser keeps its drafts by the port. */
bool endpoint_listen(Endpoint *endpoint, const char *address, Arena *arena, Diagnostics *diagnostics);
bool endpoint_listen_for(Endpoint *endpoint, const char *folder, Diagnostics *diagnostics);
bool endpoint_set_public_url(Endpoint *endpoint, const char *url, Arena *arena, Diagnostics *diagnostics);

/* Returns the addresses of the page, with the token. There is at least one. */
Words endpoint_urls(const Endpoint *endpoint, Arena *arena);

/* Returns what follows the token in the path of a request, or NULL if the path does not start with that. */
const char *endpoint_after_token(const Endpoint *endpoint, const char *path);

/* Tells whether a request that came on this socket names the server as its Host, and comes from the server's own page
 * if it has an Origin. Either header may be NULL. */
bool endpoint_accepts(const Endpoint *endpoint, int socket, const char *host, const char *origin);

#endif
