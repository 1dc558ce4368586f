/* /metrics, in the Prometheus text format. Nothing here is about any one player or room. */
#include "server/net/web.h"

#include <inttypes.h>

static void describe(struct buffer *out, const char *name, const char *type, const char *help)
{
    buffer_printf(out, "# HELP mazed_%s %s\n# TYPE mazed_%s %s\n", name, help, name, type);
}

static void write_one(struct buffer *out, const char *name, const char *type, const char *help,
                      int64_t value)
{
    describe(out, name, type, help);
    buffer_printf(out, "mazed_%s %" PRId64 "\n", name, value);
}

static void write_delays(const struct delays *delays, struct buffer *out)
{
    describe(out, "event_loop_delay_seconds", "histogram",
             "How long a pass of the event loop kept new input waiting.");
    int64_t count = 0;
    for (int i = 0; i <= DELAY_BUCKETS; i++) {
        count += delays->passes[i];
        if (i < DELAY_BUCKETS)
            buffer_printf(out, "mazed_event_loop_delay_seconds_bucket{le=\"%g\"} %" PRId64 "\n",
                          (double)delay_bound(i) / SECOND, count);
    }
    buffer_printf(out,
                  "mazed_event_loop_delay_seconds_bucket{le=\"+Inf\"} %" PRId64 "\n"
                  "mazed_event_loop_delay_seconds_sum %.6f\n"
                  "mazed_event_loop_delay_seconds_count %" PRId64 "\n",
                  count, (double)delays->total / SECOND, count);
}

static void write_cluster(const struct service *service, struct buffer *out)
{
    const struct cluster *cluster = service->cluster;
    struct cluster_counts counts = cluster_counts(cluster);
    int nodes = 0;
    int unreachable = 0;
    for (const struct node *node = cluster_next(cluster, NULL); node;
         node = cluster_next(cluster, node), nodes++)
        unreachable += !node->trunk && node->fence != cluster_fence(cluster);
    write_one(out, "nodes", "gauge", "Nodes that have a lease.", nodes);
    write_one(out, "nodes_unreachable", "gauge", "Those to which this one has no link.",
              unreachable);
    write_one(out, "database_away", "gauge", "1 while this node cannot renew its lease.",
              cluster_health(cluster) == NODE_CUT_OFF);
    write_one(out, "draining", "gauge", "1 once this node takes no rooms.",
              cluster_health(cluster) == NODE_DRAINING);
    write_one(out, "relayed_sessions", "gauge", "Sessions here whose clients are on other nodes.",
              service->relayed_sessions);
    write_one(out, "rooms_adopted_total", "counter", "Rooms that fell to this node.",
              counts.adoptions);
    write_one(out, "leases_lost_total", "counter", "Times that this node was taken for dead.",
              counts.evictions);
}

void metrics_write(const struct web *web, struct buffer *out)
{
    const struct loop *loop = web->loop;
    const struct service *service = loop->service;
    const struct lobby *lobby = service->lobby;
    write_one(out, "moves_total", "counter", "Moves carried out.", lobby->moves);
    write_one(out, "rounds_total", "counter", "Rounds played to their result.", lobby->rounds);
    write_one(out, "connections", "gauge", "Open game connections, WebSockets included.",
              loop->connections.count);
    write_one(out, "http_connections", "gauge", "Open HTTP connections.", web->clients.all.count);
    write_one(out, "handshakes", "gauge", "TLS handshakes under way.", loop->handshakes.all.count);
    write_one(out, "handshakes_total", "counter", "TLS handshakes completed.",
              loop->handshakes_done);
    write_one(out, "rooms", "gauge", "Open rooms.", lobby->rooms.count);
    write_one(out, "storage_failing", "gauge", "1 while results are not being saved.",
              storage_state(lobby->storage) == STORAGE_FAILING);
    if (service->cluster)
        write_cluster(service, out);
    describe(out, "drops_total", "counter", "Connections that the server closed, by reason.");
    for (enum drop drop = 0; drop < DROP_COUNT; drop++)
        buffer_printf(out, "mazed_drops_total{reason=\"%s\"} %" PRId64 "\n", drop_name(drop),
                      service->drops[drop]);
    write_delays(&loop->delays, out);
}
