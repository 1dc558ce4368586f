#include "server/watch/followed_marks.h"

/* Text mode does not draw them. */
bool followed_marks_are_due(const struct audience *audience, const struct drawing *drawing)
{
    return drawing && audience->sight.player != NO_PLAYER && !audience->receiver->reads_slowly &&
           drawing_has_news(drawing, &audience->marks);
}

void followed_marks_send(struct audience *audience, const struct drawing *drawing)
{
    struct receiver *receiver = audience->receiver;
    while (followed_marks_are_due(audience, drawing) && !receiver->calls->is_behind(receiver)) {
        struct tile_mark tiles[MARK_TILES_PER_EVENT];
        struct marks_event marks = drawing_next_news(drawing, &audience->marks, tiles);
        marks.name = round_progress(audience->sight.round, audience->sight.player)->name;
        if (marks.clears || marks.count > 0)
            deliver(receiver, &(struct wire_event){.type = EVENT_MARKS, .marks = marks});
    }
}
