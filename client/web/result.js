// The card that tells how a round ended.

import { addressOf } from "./address.js";
import { anchor, count, element, table } from "./dom.js";

/** @import { Events, Standing } from "./protocol.js" */

const MOST_ROWS = 8;

/** @param {Standing[]} winners @param {Standing} [you] */
function headline(winners, you) {
    if (!winners.length) return "Nobody wins";
    if (winners.length > 1)
        return `${winners
            .map((row) => row.name)
            .slice(0, 2)
            .join(" and ")}${winners.length > 2 ? " and others" : ""} share first place`;
    return winners[0].name === you?.name ? "You win" : `${winners[0].name} wins`;
}

/** @param {Standing[]} ranking */
const outcome = (ranking) => `The quest is ${ranking.some((row) => row.finished) ? "won" : "lost"}`;

/** @param {{round: number, contest_maze?: number}} round */
export const roundTitle = ({ round, contest_maze }) =>
    contest_maze ? `Maze ${contest_maze}` : `Round ${round}`;

/** @param {Events["result"]} result @param {Events["round"] | undefined} round */
export function resultCard({ ranking, you, ...result }, round) {
    const isRace = round?.mode === "race";
    const rows = ranking.slice(0, MOST_ROWS);
    if (you && !rows.some((row) => row.name === you.name)) rows.push(you);
    const winners = ranking.filter(
        (row) => row.rank === 1 && (row.score || (isRace && row.finished)),
    );
    const title = roundTitle(round?.key === result.key ? round : result);
    const par = isRace && result.par && ` · par ${result.par_exact ? "" : "at most "}${result.par}`;
    return element(
        "section",
        "card result",
        element(
            "p",
            "dim",
            `${title} · ${count(result.players, "player")}`,
            par || "",
        ),
        element("h1", {}, round?.orcs ? outcome(ranking) : headline(winners, you)),
        table(
            ["", "Player", round?.orcs ? "Orcs" : "◆", "Steps"],
            rows.map((row) => [
                !round?.orcs && row.rank,
                row.name === you?.name ? element("b", {}, row.name) : row.name,
                row.score,
                isRace && !row.finished ? "unfinished" : row.steps,
            ]),
        ),
        result.saved && anchor("Watch the replay", addressOf({ replay: result.key }), "to-replay"),
    );
}
