#include "client/arena/pairings.h"

#include "base/csv.h"
#include "base/memory.h"
#include "client/admin/columns.h"
#include "protocol/message.h"

#include <stdlib.h>

struct total {
    const struct entry *entry;
    struct tally tally;
};

void tally_add(struct tally *tally, int64_t own_sum, int64_t other_sum)
{
    tally->wins += own_sum > other_sum;
    tally->draws += own_sum == other_sum;
    tally->losses += own_sum < other_sum;
}

static struct tally turned_round(struct tally tally)
{
    return (struct tally){.wins = tally.losses, .draws = tally.draws, .losses = tally.wins};
}

static int duels_in(struct tally tally)
{
    return tally.wins + tally.draws + tally.losses;
}

static struct estimate share_of(struct tally tally)
{
    return duels_in(tally) > 0 ? estimate_share(tally.wins + tally.draws / 2.0, duels_in(tally))
                               : (struct estimate){.high = 1};
}

static bool is_clear(struct estimate share)
{
    return share.low > 0.5 || share.high < 0.5;
}

void pairings_make(struct pairings *pairings, int bots)
{
    pairings->all = allocate((size_t)bots * (size_t)(bots - 1) / 2 * sizeof *pairings->all);
    for (int first = 0; first < bots; first++)
        for (int second = first + 1; second < bots; second++)
            pairings->all[pairings->count++] = (struct pairing){.sides = {first, second}};
}

void pairings_release(struct pairings *pairings)
{
    free(pairings->all);
}

/* Adds to row, and returns it. */
static json_t *with_tally(json_t *row, struct tally tally)
{
    struct estimate share = share_of(tally);
    json_object_update_new(
        row, json_pack("{si si si sf sf sf}", "wins", tally.wins, "draws", tally.draws, "losses",
                       tally.losses, "share", score_as_shown(share.mean), "low",
                       score_as_shown(share.low), "high", score_as_shown(share.high)));
    return row;
}

static json_t *list_duels(const struct pairings *pairings, const struct lineup *lineup,
                          bool puts_winner_first)
{
    json_t *rows = json_array();
    for (const struct pairing *pair = pairings->all; pair < pairings->all + pairings->count;
         pair++) {
        if (duels_in(pair->tally) == 0)
            continue;
        bool is_turned = puts_winner_first && pair->tally.losses > pair->tally.wins;
        json_t *row = json_pack("{ss ss}", "a", lineup->entries[pair->sides[is_turned]].name.text,
                                "b", lineup->entries[pair->sides[!is_turned]].name.text);
        with_tally(row, is_turned ? turned_round(pair->tally) : pair->tally);
        json_object_set_new(row, "significant", json_boolean(is_clear(share_of(pair->tally))));
        json_array_append_new(rows, row);
    }
    return rows;
}

static void add_to_total(struct total *total, struct tally tally)
{
    total->tally.wins += tally.wins;
    total->tally.draws += tally.draws;
    total->tally.losses += tally.losses;
}

static int compare_totals(const void *first, const void *second)
{
    const struct total *a = first;
    const struct total *b = second;
    double lead = share_of(a->tally).mean - share_of(b->tally).mean;
    if ((duels_in(a->tally) == 0) != (duels_in(b->tally) == 0))
        return duels_in(a->tally) == 0 ? 1 : -1;
    return lead != 0 ? (lead > 0 ? -1 : 1) : (int)(a->entry - b->entry);
}

static json_t *list_ranking(const struct pairings *pairings, const struct lineup *lineup)
{
    struct total *totals = allocate((size_t)lineup->count * sizeof *totals);
    for (int i = 0; i < lineup->count; i++)
        totals[i].entry = &lineup->entries[i];
    for (const struct pairing *pair = pairings->all; pair < pairings->all + pairings->count;
         pair++) {
        add_to_total(&totals[pair->sides[0]], pair->tally);
        add_to_total(&totals[pair->sides[1]], turned_round(pair->tally));
    }
    qsort(totals, (size_t)lineup->count, sizeof *totals, compare_totals);
    json_t *rows = json_array();
    for (int i = 0, rank = 1; i < lineup->count; i++) {
        const struct total *total = &totals[i];
        if (duels_in(total->tally) == 0)
            break;
        if (i > 0 && share_of(total->tally).mean < share_of(total[-1].tally).mean)
            rank = i + 1;
        json_t *row = json_pack("{si ss si}", "rank", rank, "name", total->entry->name.text,
                                "forfeits", total->entry->forfeits);
        json_array_append_new(rows, with_tally(row, total->tally));
    }
    free(totals);
    return rows;
}

json_t *pairings_to_json(const struct pairings *pairings, const struct lineup *lineup)
{
    return must(json_pack("{so so}", "duels", list_duels(pairings, lineup, false), "ranking",
                          list_ranking(pairings, lineup)));
}

static void write_share(const json_t *row, struct buffer *cell)
{
    buffer_printf(cell, "%5.1f%%", 100 * field_real(row, "share"));
}

static void write_interval(const json_t *row, struct buffer *cell)
{
    buffer_printf(cell, "%.1f%% to %.1f%%", 100 * field_real(row, "low"),
                  100 * field_real(row, "high"));
}

static void write_lead(const json_t *row, struct buffer *cell)
{
    if (field_int(row, "wins") == field_int(row, "losses"))
        buffer_add_text(cell, "tie");
    else
        buffer_add_text(cell, field_is_true(row, "significant") ? "clear" : "could be luck");
}

static void write_forfeits(const json_t *row, struct buffer *cell)
{
    if (field_int(row, "forfeits") > 0)
        buffer_printf(cell, "%d", field_int(row, "forfeits"));
}

void pairings_print(const struct pairings *pairings, const struct lineup *lineup)
{
    static const struct column of_duels[] = {
        {"Bot", "a"},
        {"Against", "b"},
        {"Wins", "wins"},
        {"Draws", "draws"},
        {"Losses", "losses"},
        {"Share", .write = write_share},
        {"95% interval", .write = write_interval},
        {"Lead", .write = write_lead},
        {0},
    };
    static const struct column of_ranking[] = {
        {"Rank", "rank"},
        {"Name", "name"},
        {"Wins", "wins"},
        {"Draws", "draws"},
        {"Losses", "losses"},
        {"Share", .write = write_share},
        {"Legs forfeited", .write = write_forfeits},
        {0},
    };
    json_t *duels = list_duels(pairings, lineup, true);
    json_t *ranking = list_ranking(pairings, lineup);
    columns_print(of_duels, duels);
    if (lineup->count > 2 || lineup->entries[0].forfeits + lineup->entries[1].forfeits > 0) {
        putchar('\n');
        columns_print(of_ranking, ranking);
    }
    puts("\nA duel is one maze played from both starts, and the higher total wins.\n"
         "A draw counts as half a win.");
    json_decref(duels);
    json_decref(ranking);
}

void pairings_write_csv(const struct pairings *pairings, const struct lineup *lineup, FILE *out)
{
    fputs("a,b,wins,draws,losses,share,low,high,significant\r\n", out);
    for (const struct pairing *pair = pairings->all; pair < pairings->all + pairings->count;
         pair++) {
        if (duels_in(pair->tally) == 0)
            continue;
        struct estimate share = share_of(pair->tally);
        csv_put(out, lineup->entries[pair->sides[0]].name.text, false);
        csv_put(out, lineup->entries[pair->sides[1]].name.text, false);
        fprintf(out, "%d,%d,%d,%.4f,%.4f,%.4f,%s\r\n", pair->tally.wins, pair->tally.draws,
                pair->tally.losses, score_as_shown(share.mean), score_as_shown(share.low),
                score_as_shown(share.high), is_clear(share) ? "yes" : "no");
    }
}
