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

/** @param {number} score @param {number} best */
const shareOf = (score, best) => (best ? `${Math.floor((100 * score) / best)}%` : "");

/** @param {Events["result"]} result */
function bestNote({ best = 0, best_exact }) {
    const sum = `${best_exact ? "" : "at most "}${best.toLocaleString("en")}`;
    return element("p", "dim", `With everything known in advance, the best is ${sum}.`);
}

/**
 * The headings after a name, and a row's figures under them.
 * @param {Events["result"]} result @param {Events["round"] | undefined} round
 * @returns {[string[], (row: Standing) => (string | number)[]]}
 */
function columnsOf({ best }, round) {
    if (best !== undefined)
        return [
            ["Points", "Of best"],
            ({ score }) => [score.toLocaleString("en"), shareOf(score, best)],
        ];
    return [
        [round?.orcs ? "Orcs" : "◆", "Steps"],
        (row) => [row.score, round?.mode === "race" && !row.finished ? "unfinished" : row.steps],
    ];
}

/** @param {Events["result"]} result @param {Events["round"] | undefined} round */
export function winnersOf({ ranking }, round) {
    const isRace = round?.mode === "race";
    return ranking.filter((row) => row.rank === 1 && (row.score || (isRace && row.finished)));
}

/** @param {Events["result"]} result @param {Events["round"] | undefined} round */
function verdict(result, round) {
    const { ranking, you, players, best } = result;
    if (round?.orcs) return outcome(ranking);
    if (best && players === 1) {
        const [{ name, score }] = ranking;
        return `${you ? "You" : name} took ${shareOf(score, best)} of the best`;
    }
    return headline(winnersOf(result, round), you);
}

/** @param {Events["result"]} result @param {Events["round"] | undefined} round */
export function resultCard(result, round) {
    const { ranking, you } = result;
    const rows = ranking.slice(0, MOST_ROWS);
    if (you && !rows.some((row) => row.name === you.name)) rows.push(you);
    const title = roundTitle(round?.key === result.key ? round : result);
    const hasPar = round?.mode === "race" && result.par > 0;
    const [headings, figuresOf] = columnsOf(result, round);
    return element(
        "section",
        "card result",
        element(
            "p",
            "dim",
            `${title} · ${count(result.players, "player")}`,
            hasPar && ` · par ${result.par_exact ? "" : "at most "}${result.par}`,
        ),
        element("h1", {}, verdict(result, round)),
        result.best !== undefined && bestNote(result),
        table(
            ["", "Player", ...headings],
            rows.map((row) => [
                !round?.orcs && row.rank,
                row.name === you?.name ? element("b", {}, row.name) : row.name,
                ...figuresOf(row),
            ]),
        ),
        result.saved && anchor("Watch the replay", addressOf({ replay: result.key }), "to-replay"),
    );
}

/** @param {string[]} keys of a match's rounds */
export function legLinks(keys) {
    const links = keys.map((key, i) => anchor(`Leg ${i + 1}`, addressOf({ replay: key })));
    return element("span", "legs", ...links);
}
