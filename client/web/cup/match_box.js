// One match of a bracket.

import { element } from "../dom.js";

/** @import { CupMatch } from "../protocol.js" */

/** @param {CupMatch} match @param {number} side */
function sideOf({ players, winner, decided, absent, legs }, side) {
    const player = players[side];
    if (!player)
        return element("div", "side open", element("i"), decided === "bye" ? "bye" : "\u00a0");
    const hasLost = winner && winner !== player.name;
    const isAbsent = absent?.includes(player.name);
    let figure = legs.length ? `${player.score}` : "";
    if (decided === "forfeit") figure = hasLost ? "forfeit" : "";
    if (isAbsent) figure = "absent";
    return element(
        "div",
        `side ${hasLost ? "out" : winner ? "through" : isAbsent ? "absent" : ""}`,
        element("i", { title: "Seed" }, player.seed),
        element("span", "name", player.name),
        element("small", /\d/.test(figure) ? "" : "word", figure),
    );
}

/** Only the current match has a state. @param {CupMatch} match */
export function matchBox(match) {
    return element("div", match.state ? "tie current" : "tie", sideOf(match, 0), sideOf(match, 1));
}

/** @param {import("../protocol.js").Cup} cup @param {number} stage */
export const matchesAt = ({ matches }, stage) => matches.filter((match) => match.stage === stage);
