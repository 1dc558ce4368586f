#include "engine/maze/par/exchange.h"

/* A stretch of the old tour between two cuts. */
struct piece {
    int first, last; /* places */
    bool is_reversed;
    int steps_after; /* the new leg that follows it */
};

struct plan {
    int steps_before;
    struct piece pieces[EXCHANGE_MAX_ENDS / 2 - 1]; /* in their new order */
    int count;
};

/* Follows the new legs from the start of the tour. False if they miss a piece. */
static bool make_plan(const struct exchange *exchange, struct plan *plan)
{
    int count = exchange->count;
    int rank[EXCHANGE_MAX_ENDS] = {0};
    int by_rank[EXCHANGE_MAX_ENDS] = {0};
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < i; j++) {
            if (exchange->ends[i] == exchange->ends[j])
                return false;
            rank[exchange->ends[i] > exchange->ends[j] ? i : j]++;
        }
    }
    for (int i = 0; i < count; i++)
        by_rank[rank[i]] = i;

    *plan = (struct plan){0};
    int *steps = &plan->steps_before;
    for (int from = by_rank[0];;) {
        int to = (from + (from % 2 ? 1 : count - 1)) % count;
        *steps = exchange->steps[(from % 2 ? from : to) / 2];
        if (rank[to] == count - 1)
            return plan->count == count / 2 - 1;
        bool is_reversed = rank[to] % 2 == 0;
        from = by_rank[rank[to] + (is_reversed ? -1 : 1)];
        int in = (exchange->ends[to] + 1) / 2;
        int out = (exchange->ends[from] + 1) / 2;
        struct piece *piece = &plan->pieces[plan->count++];
        *piece = (struct piece){
            .first = int_min(in, out), .last = int_max(in, out), .is_reversed = is_reversed};
        steps = &piece->steps_after;
    }
}

bool exchange_is_sound(const struct exchange *exchange)
{
    struct plan plan;
    return make_plan(exchange, &plan);
}

static void reverse(int *first, int *last)
{
    for (; first < last; first++, last--) {
        int kept = *first;
        *first = *last;
        *last = kept;
    }
}

static void reverse_stretch(struct tour *tour, int first, int last)
{
    reverse(&tour->order[first], &tour->order[last]);
    reverse(&tour->legs[first], &tour->legs[last - 1]);
}

int exchange_apply(const struct exchange *exchange, struct tour *tour)
{
    struct plan plan;
    if (!make_plan(exchange, &plan))
        return 0;
    const struct piece *front = &plan.pieces[0];
    const struct piece *back = &plan.pieces[plan.count - 1];
    int first = int_min(front->first, back->first);
    int last = int_max(front->last, back->last);

    /* Two pieces change places by turning round together, which also turns each. */
    bool are_swapped = front->first > back->first;
    if (are_swapped)
        reverse_stretch(tour, first, last);
    tour->legs[first - 1] = plan.steps_before;
    int place = first;
    for (const struct piece *piece = front; piece <= back; piece++) {
        int end = place + piece->last - piece->first;
        if (piece->is_reversed != are_swapped)
            reverse_stretch(tour, place, end);
        tour->legs[end] = piece->steps_after;
        place = end + 1;
    }
    for (place = first; place <= last; place++)
        tour->place[tour->order[place]] = place;
    return last - first + 1;
}
