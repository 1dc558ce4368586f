/* The most that any server could do here: it answers each line with a canned one, in one read and
 * one write a batch. Usage: limit LINE. It prints its port, and runs until it is killed. */
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    INPUT_BYTES = 4096,
    EVENTS_MOST = 4096,
};

static void watch(int poller, int socket)
{
    epoll_ctl(poller, EPOLL_CTL_ADD, socket, &(struct epoll_event){EPOLLIN, {.fd = socket}});
}

static int listen_anywhere(void)
{
    struct sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (bind(listener, (struct sockaddr *)&address, sizeof address) != 0 ||
        listen(listener, UINT16_MAX) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}) != 0) {
        perror("limit");
        exit(EXIT_FAILURE);
    }
    printf("Listening on 127.0.0.1:%d\n", ntohs(address.sin_port));
    fflush(stdout);
    return listener;
}

static void answer(int socket, const char *replies, size_t reply_length)
{
    char input[INPUT_BYTES];
    ssize_t count = recv(socket, input, sizeof input, 0);
    if (count <= 0) {
        close(socket);
        return;
    }
    size_t lines = 0;
    for (const char *at = input; (at = memchr(at, '\n', (size_t)(input + count - at))); at++)
        lines++;
    send(socket, replies, lines * reply_length, MSG_NOSIGNAL);
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return EXIT_FAILURE;
    size_t length = strlen(argv[1]) + 1;
    char *replies = malloc(INPUT_BYTES * length);
    for (size_t i = 0; replies && i < INPUT_BYTES; i++)
        *(char *)mempcpy(replies + i * length, argv[1], length - 1) = '\n';

    int listener = listen_anywhere();
    int poller = epoll_create1(0);
    watch(poller, listener);
    struct epoll_event events[EVENTS_MOST];
    while (replies) {
        int count = epoll_wait(poller, events, EVENTS_MOST, -1);
        for (int i = 0; i < count; i++) {
            if (events[i].data.fd == listener)
                watch(poller, accept(listener, NULL, NULL));
            else
                answer(events[i].data.fd, replies, length);
        }
    }
    return EXIT_FAILURE;
}
