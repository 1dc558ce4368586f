#include "server/net/sockets.h"

#include <arpa/inet.h>
#include <errno.h>
#include <event2/http.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct socket_option {
    int level, name, value;
};

/* Connections inherit these from the listener, which saves each of them the system calls. */
static const struct socket_option options[] = {
    {SOL_SOCKET, SO_REUSEADDR, 1},
    /* Left alone, the kernel queues megabytes for a client that has stopped reading. */
    {SOL_SOCKET, SO_SNDBUF, 64 * 1024},
    {IPPROTO_TCP, TCP_NODELAY, 1},
    /* Those who watch or wait never time out, so this is what finds the dead among them. */
    {SOL_SOCKET, SO_KEEPALIVE, 1},
    {IPPROTO_TCP, TCP_KEEPIDLE, 60},
    {IPPROTO_TCP, TCP_KEEPINTVL, 15},
    {IPPROTO_TCP, TCP_KEEPCNT, 4},
};

struct endpoint endpoint_of(const struct sockaddr *address)
{
    struct endpoint endpoint = {0};
    struct in_addr four;
    if (address->sa_family == AF_INET6) {
        const struct sockaddr_in6 *six = (const void *)address;
        endpoint.port = ntohs(six->sin6_port);
        if (!IN6_IS_ADDR_V4MAPPED(&six->sin6_addr)) {
            inet_ntop(AF_INET6, &six->sin6_addr, endpoint.address, sizeof endpoint.address);
            endpoint.is_loopback = IN6_IS_ADDR_LOOPBACK(&six->sin6_addr);
            endpoint.is_wildcard = IN6_IS_ADDR_UNSPECIFIED(&six->sin6_addr);
            return endpoint;
        }
        memcpy(&four, &six->sin6_addr.s6_addr[12], sizeof four);
    } else {
        const struct sockaddr_in *plain = (const void *)address;
        endpoint.port = ntohs(plain->sin_port);
        four = plain->sin_addr;
    }
    inet_ntop(AF_INET, &four, endpoint.address, sizeof endpoint.address);
    endpoint.is_loopback = ntohl(four.s_addr) >> 24 == IN_LOOPBACKNET;
    endpoint.is_wildcard = four.s_addr == htonl(INADDR_ANY);
    return endpoint;
}

bool endpoint_parse(const char *address, struct endpoint *endpoint)
{
    struct sockaddr_in four = {.sin_family = AF_INET};
    struct sockaddr_in6 six = {.sin6_family = AF_INET6};
    bool is_four = inet_pton(AF_INET, address, &four.sin_addr) == 1;
    if (!is_four && inet_pton(AF_INET6, address, &six.sin6_addr) != 1)
        return false;
    *endpoint = endpoint_of(is_four ? (void *)&four : &six);
    return true;
}

struct endpoint endpoint_of_peer(int socket)
{
    struct sockaddr_storage address = {0};
    return getpeername(socket, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0
               ? endpoint_of((struct sockaddr *)&address)
               : (struct endpoint){0};
}

bool host_and_port_parse(const char *text, struct host_and_port *place)
{
    struct buffer url = {0};
    buffer_printf(&url, "//%s", text);
    struct evhttp_uri *uri = strpbrk(text, "/?#@") ? NULL : evhttp_uri_parse(buffer_text(&url));
    buffer_clear(&url);
    if (!uri)
        return false;
    const char *host = evhttp_uri_get_host(uri);
    int brackets = *host == '[';
    int length = (int)strlen(host) - 2 * brackets;
    snprintf(place->host, sizeof place->host, "%.*s", length, host + brackets);
    place->port = int_max(evhttp_uri_get_port(uri), 0);
    evhttp_uri_free(uri);
    return length < (int)sizeof place->host;
}

void host_and_port_write(const struct host_and_port *place, int usual_port, struct buffer *out)
{
    buffer_printf(out, strchr(place->host, ':') ? "[%s]" : "%s", place->host);
    if (place->port != usual_port)
        buffer_printf(out, ":%d", place->port);
}

static void set_options(int socket, const struct socket_option *all, size_t count)
{
    for (size_t i = 0; i < count; i++)
        setsockopt(socket, all[i].level, all[i].name, &all[i].value, sizeof(int));
}

static int bind_to(const struct addrinfo *place, struct endpoint *bound)
{
    int listener = socket(place->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener < 0)
        return -1;
    set_options(listener, options, COUNT_OF(options));
    if (place->ai_family == AF_INET6)
        setsockopt(listener, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));

    struct sockaddr_storage address = {0};
    socklen_t length = sizeof address;
    if (bind(listener, place->ai_addr, place->ai_addrlen) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &length) != 0) {
        int cause = errno;
        close(listener);
        errno = cause;
        return -1;
    }
    *bound = endpoint_of((struct sockaddr *)&address);
    return listener;
}

int socket_dial(const char *place)
{
    struct host_and_port parts;
    struct addrinfo *found = NULL;
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICHOST};
    if (!host_and_port_parse(place, &parts) ||
        getaddrinfo(parts.host, strrchr(place, ':') + 1, &hints, &found) != 0)
        return -1;
    int dialler = socket(found->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (dialler >= 0 && connect(dialler, found->ai_addr, found->ai_addrlen) != 0 &&
        errno != EINPROGRESS) {
        close(dialler);
        dialler = -1;
    }
    freeaddrinfo(found);
    return dialler;
}

void socket_tune_for_nodes(int socket)
{
    static const struct socket_option for_nodes[] = {
        {SOL_SOCKET, SO_SNDBUF, 4 * 1024 * 1024},
        {IPPROTO_TCP, TCP_NODELAY, 1},
        {SOL_SOCKET, SO_KEEPALIVE, 1},
        {IPPROTO_TCP, TCP_KEEPIDLE, 5},
        {IPPROTO_TCP, TCP_KEEPINTVL, 1},
        {IPPROTO_TCP, TCP_USER_TIMEOUT, 10000},
    };
    set_options(socket, for_nodes, COUNT_OF(for_nodes));
}

static int bind_to_host(const char *host, int port, struct endpoint *bound)
{
    char service[8];
    snprintf(service, sizeof service, "%d", port);
    struct addrinfo *places = NULL;
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM};
    if (getaddrinfo(host, service, &hints, &places) != 0 || !places) {
        errno = EADDRNOTAVAIL;
        return -1;
    }
    /* Of a name's addresses, IPv4 is the one that every client will try. */
    const struct addrinfo *place = places;
    while (place && place->ai_family != AF_INET)
        place = place->ai_next;
    int listener = bind_to(place ? place : places, bound);
    int cause = errno;
    freeaddrinfo(places);
    errno = cause;
    return listener;
}

int socket_bind(const char *host, int port, struct endpoint *bound)
{
    int listener = bind_to_host(host ? host : "::", port, bound);
    if (listener < 0 && !host && (errno == EAFNOSUPPORT || errno == EADDRNOTAVAIL))
        return bind_to_host("0.0.0.0", port, bound);
    return listener;
}

bool socket_open(int socket)
{
    /* The kernel cuts the backlog down to its own limit. */
    return listen(socket, UINT16_MAX) == 0;
}

static bool is_reachable(const struct ifaddrs *interface, int family)
{
    if (!interface->ifa_addr || interface->ifa_addr->sa_family != family ||
        !(interface->ifa_flags & IFF_RUNNING) || (interface->ifa_flags & IFF_LOOPBACK))
        return false;
    /* A link-local address needs the name of an interface on the other machine. */
    const struct sockaddr_in6 *six = (const void *)interface->ifa_addr;
    return family == AF_INET || !IN6_IS_ADDR_LINKLOCAL(&six->sin6_addr);
}

size_t socket_own_addresses(bool with_ipv6, struct endpoint *found, size_t most)
{
    static const int families[] = {AF_INET, AF_INET6};
    struct ifaddrs *interfaces = NULL;
    if (getifaddrs(&interfaces) != 0)
        return 0;
    size_t count = 0;
    for (size_t i = 0; i < (with_ipv6 ? 2 : 1); i++)
        for (const struct ifaddrs *each = interfaces; each && count < most; each = each->ifa_next)
            if (is_reachable(each, families[i]))
                found[count++] = endpoint_of(each->ifa_addr);
    freeifaddrs(interfaces);
    return count;
}
