/* The check of Host keeps out a foreign site whose name has been pointed at this machine, and that of Origin keeps out
 * the scripts of any other site. */
#include "src/serve/endpoint.h"

#include "runtime/base/hash.h"
#include "runtime/base/i18n.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* These ports lie below those that Linux gives to outgoing connections. */
enum { FIRST_PORT = 20000, PORT_COUNT = 10000, PORTS_TRIED = 50 };

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} SocketAddress;

/* This is an address as a URL has it. */
typedef struct {
    char host[INET6_ADDRSTRLEN + 2];
    unsigned port;
} Authority;

/* Students type the token, so it has no letters that look like others. */
static void make_token(Endpoint *endpoint)
{
    static const char letters[32] = "0123456789abcdefghjkmnpqrstvwxyz";
    unsigned char random[TOKEN_LENGTH];
    if (getentropy(random, sizeof random) != 0)
        abort();
    for (size_t i = 0; i < TOKEN_LENGTH; i++)
        endpoint->token[i] = i % 5 == 4 ? '-' : letters[random[i] % sizeof letters];
}

/* Returns false, with the cause in errno. */
static bool open_socket(Endpoint *endpoint, const struct sockaddr *address, socklen_t length)
{
    const int listener = socket(address->sa_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener < 0)
        return false;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(listener, address, length) != 0 || listen(listener, SOMAXCONN) != 0) {
        const int error = errno;
        close(listener);
        errno = error;
        return false;
    }
    endpoint->socket = listener;
    make_token(endpoint);
    return true;
}

static bool report_failure(const char *address, const char *cause, Diagnostics *diagnostics)
{
    diagnose_error(diagnostics, NO_SPAN, _("cannot listen on %s: %s"), address, cause);
    return false;
}

bool endpoint_listen_for(Endpoint *endpoint, const char *folder, Diagnostics *diagnostics)
{
    const uint64_t first = hash_text(0, folder) % PORT_COUNT;
    for (uint64_t i = 0; i < PORTS_TRIED; i++) {
        const SocketAddress address = {.v4 = {.sin_family = AF_INET,
                                              .sin_port = htons(FIRST_PORT + (first + i) % PORT_COUNT),
                                              .sin_addr.s_addr = htonl(INADDR_LOOPBACK)}};
        if (open_socket(endpoint, &address.any, sizeof address.v4))
            return true;
    }
    return report_failure("127.0.0.1", strerror(errno), diagnostics);
}

static bool is_port(const char *text)
{
    return *text && !text[strspn(text, "0123456789")] && strtoul(text, NULL, 10) <= UINT16_MAX;
}

bool endpoint_listen(Endpoint *endpoint, const char *address, Arena *arena, Diagnostics *diagnostics)
{
    const char *colon = strrchr(address, ':');
    if (!colon || !is_port(colon + 1)) {
        diagnose_error(diagnostics, NO_SPAN, _("--listen takes an address and a port, not \"%s\""), address);
        diagnose_hint(diagnostics, _("to be reached from every network of this computer, write 0.0.0.0:8000"));
        return false;
    }
    const bool bracketed = *address == '[' && colon[-1] == ']';
    const char *host = colon == address
                           ? "0.0.0.0"
                           : arena_text(arena, address + bracketed, (size_t)(colon - address) - 2 * bracketed);
    struct addrinfo *found;
    const int error = getaddrinfo(host, colon + 1, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (error)
        return report_failure(address, gai_strerror(error), diagnostics);
    const bool is_open = open_socket(endpoint, found->ai_addr, found->ai_addrlen) ||
                         report_failure(address, strerror(errno), diagnostics);
    freeaddrinfo(found);
    if (!strchr(host, ':') && host[strspn(host, "0123456789.")])
        endpoint->name = host;
    return is_open;
}

/* A browser leaves the usual port out of its headers. */
static size_t length_without_usual_port(const char *host, size_t length, bool is_secure)
{
    const char *usual = is_secure ? ":443" : ":80";
    const size_t extra = strlen(usual);
    return length > extra && strncmp(host + length - extra, usual, extra) == 0 ? length - extra : length;
}

bool endpoint_set_public_url(Endpoint *endpoint, const char *url, Arena *arena, Diagnostics *diagnostics)
{
    const bool is_secure = strncasecmp(url, "https://", strlen("https://")) == 0;
    const char *host = is_secure || strncasecmp(url, "http://", strlen("http://")) == 0 ? strstr(url, "//") + 2 : "";
    if (!*host || *host == '/' || strpbrk(url, "?#@ ")) {
        diagnose_error(diagnostics, NO_SPAN, _("--url takes an address such as https://example.org/models, not \"%s\""),
                       url);
        return false;
    }
    const size_t length = length_without_usual_port(host, strcspn(host, "/"), is_secure);
    endpoint->public_host = arena_text(arena, host, length);
    endpoint->public_origin = arena_text(arena, url, (size_t)(host - url) + length);
    endpoint->public_url = arena_text(arena, url, strlen(url) - (url[strlen(url) - 1] == '/'));
    return true;
}

static Authority local_authority(int socket)
{
    SocketAddress address = {0};
    getsockname(socket, &address.any, &(socklen_t){sizeof address});
    const bool is_v6 = address.any.sa_family == AF_INET6;
    Authority authority = {.port = ntohs(is_v6 ? address.v6.sin6_port : address.v4.sin_port)};
    char text[INET6_ADDRSTRLEN];
    if (is_v6 && !IN6_IS_ADDR_V4MAPPED(&address.v6.sin6_addr))
        snprintf(authority.host, sizeof authority.host, "[%s]",
                 inet_ntop(AF_INET6, &address.v6.sin6_addr, text, sizeof text));
    else
        inet_ntop(AF_INET, is_v6 ? (const void *)&address.v6.sin6_addr.s6_addr[12] : &address.v4.sin_addr,
                  authority.host, sizeof authority.host);
    return authority;
}

/* Returns the addresses at which other computers can reach this one. */
static Words network_hosts(Arena *arena)
{
    Words hosts = {0};
    struct ifaddrs *all = NULL;
    getifaddrs(&all);
    for (const struct ifaddrs *each = all; each; each = each->ifa_next) {
        char text[INET_ADDRSTRLEN];
        if (each->ifa_addr && each->ifa_addr->sa_family == AF_INET && each->ifa_flags & IFF_RUNNING &&
            !(each->ifa_flags & IFF_LOOPBACK) &&
            inet_ntop(AF_INET, &((const struct sockaddr_in *)each->ifa_addr)->sin_addr, text, sizeof text))
            VEC_PUSH(arena, hosts, arena_copy_string(arena, text));
    }
    freeifaddrs(all);
    return hosts;
}

Words endpoint_urls(const Endpoint *endpoint, Arena *arena)
{
    const Authority own = local_authority(endpoint->socket);
    const bool is_everywhere = strcmp(own.host, "0.0.0.0") == 0 || strcmp(own.host, "[::]") == 0;
    Words hosts = is_everywhere ? network_hosts(arena) : (Words){0}, urls = {0};
    if (!hosts.count)
        VEC_PUSH(arena, hosts, endpoint->name ? endpoint->name : is_everywhere ? "127.0.0.1" : own.host);
    if (endpoint->public_url)
        VEC_PUSH(arena, urls, arena_printf(arena, "%s/%s/", endpoint->public_url, endpoint->token));
    for (size_t i = 0; i < hosts.count; i++)
        VEC_PUSH(arena, urls, arena_printf(arena, "http://%s:%u/%s/", hosts.items[i], own.port, endpoint->token));
    return urls;
}

/* The time that the comparison takes does not tell how much of the token was right. */
const char *endpoint_after_token(const Endpoint *endpoint, const char *path)
{
    if (*path++ != '/' || strlen(path) < TOKEN_LENGTH)
        return NULL;
    int difference = 0;
    for (size_t i = 0; i < TOKEN_LENGTH; i++)
        difference |= tolower((unsigned char)path[i]) ^ endpoint->token[i];
    return difference ? NULL : path + TOKEN_LENGTH;
}

static bool names(const char *host, const char *name, unsigned port)
{
    if (!name || strncasecmp(host, name, strlen(name)) != 0)
        return false;
    const char *rest = host + strlen(name);
    return *rest ? *rest == ':' && is_port(rest + 1) && strtoul(rest + 1, NULL, 10) == port : port == 80;
}

bool endpoint_accepts(const Endpoint *endpoint, int socket, const char *host, const char *origin)
{
    if (!host)
        return false;
    const Authority own = local_authority(socket);
    const bool is_loopback = strcmp(own.host, "127.0.0.1") == 0 || strcmp(own.host, "[::1]") == 0;
    const bool is_direct = names(host, own.host, own.port) || names(host, endpoint->name, own.port) ||
                           (is_loopback && names(host, "localhost", own.port));
    if (!is_direct && !(endpoint->public_host && strcasecmp(host, endpoint->public_host) == 0))
        return false;
    if (!origin || (endpoint->public_origin && strcasecmp(origin, endpoint->public_origin) == 0))
        return true;
    return is_direct && strncmp(origin, "http://", strlen("http://")) == 0 &&
           strcasecmp(origin + strlen("http://"), host) == 0;
}
