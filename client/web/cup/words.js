// What is said of a cup, on a wall and on a phone alike.

import { count } from "../dom.js";

/** @import { Cup, CupMatch } from "../protocol.js" */

const LAST_STAGES = ["Final", "Semi-finals", "Quarter-finals"];

/** @param {Cup} cup @param {number} stage */
export const stageName = ({ stages = 1 }, stage) =>
    LAST_STAGES[stages - stage] ?? `Round of ${2 ** (stages - stage + 1)}`;

/** @param {Cup} cup */
export const cupFacts = ({ cup, entrants = 0 }) => `Cup ${cup} · ${count(entrants, "player")}`;

/** @param {CupMatch} match one that was played or forfeited */
export function outcomeText({ players, winner, decided }) {
    const [won, lost] = players[0]?.name === winner ? players : [players[1], players[0]];
    const score = `${won?.score}:${lost?.score}`;
    const how = { forfeit: "by forfeit", seeding: `on seeding, after ${score}` }[decided ?? ""];
    return `${winner} beat ${lost?.name} ${how ?? score}`;
}

/** @param {Cup} cup */
export function latestOutcome({ matches }) {
    const latest = matches.filter(({ decided }) => decided && decided !== "bye").pop();
    return latest ? outcomeText(latest) : "";
}

/** @param {CupMatch} current */
function callText({ players, state, absent = [], due_ms }) {
    const pair = players.map((player) => player?.name).join(" against ");
    const due = due_ms === undefined ? "" : ` in ${Math.ceil(due_ms / 1000)} s`;
    const missing = `${absent.join(" and ")} ${absent.length > 1 ? "are" : "is"} absent`;
    if (state === "playing") return `Now: ${pair}`;
    if (state === "called" && absent.length) return `${missing}${due && `: forfeit${due}`}`;
    return `Next${due}: ${pair}`;
}

/** What is going on now. @param {Cup} cup */
export function headlineOf({ state, winner, current }) {
    if (winner) return `${winner} wins the cup`;
    if (current) return callText(current);
    return state === "none" ? "No cup has been played." : "The cup was stopped.";
}
