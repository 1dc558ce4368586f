// As much of a bracket as a wall can hold in large type: the part around the current match.

import { element } from "../dom.js";
import { matchBox, matchesAt } from "./match_box.js";
import { stageName } from "./words.js";

/** @import { Cup, CupMatch } from "../protocol.js" */

/** In characters of the smallest type that the back of a room can read. */
const WALL_WIDTH = 86;
/** What a column needs beside a name: the seed, the score and the lines. */
const BESIDE_NAME = 10;
const MOST_ROWS = 8;
const MOST_COLUMNS = Math.log2(MOST_ROWS) + 1;

/** @param {Cup} cup @returns {CupMatch} */
function focusOf({ current, matches }) {
    return current ?? matches.find(({ winner }) => !winner) ?? matches[matches.length - 1];
}

/** @param {Cup} cup @param {number} stage @param {number} from @param {number} rows */
function column(cup, stage, from, rows) {
    const all = matchesAt(cup, stage);
    const range = rows > 1 ? `${from + 1}–${from + rows}` : from + 1;
    const part = rows < all.length && element("span", "dim", ` ${range} of ${all.length}`);
    const slots = all.slice(from, from + rows).map((match) => element("li", {}, matchBox(match)));
    const title = element("h3", {}, stageName(cup, stage), part);
    return element("section", {}, title, element("ol", {}, ...slots));
}

/** The rows of a stage that go with the match in focus. @param {Cup} cup @param {number} rows */
function firstRow(cup, rows) {
    const focus = focusOf(cup);
    const row = focus.match - matchesAt(cup, focus.stage)[0].match;
    return row - (row % rows);
}

/** The current match among its neighbours, to stand beside a board. @param {Cup} cup */
export function neighbourhood(cup) {
    const { stage } = focusOf(cup);
    const rows = Math.min(MOST_ROWS / 2, matchesAt(cup, stage).length);
    return element("div", "bracket", column(cup, stage, firstRow(cup, rows), rows));
}

/** Long names leave room for fewer stages. @param {Cup} cup */
export function bracket(cup) {
    const { stages = 1 } = cup;
    const names = matchesAt(cup, 1).flatMap(({ players }) => players.map((each) => each?.name));
    const width = Math.max(...names.map((name) => name?.length ?? 0)) + BESIDE_NAME;
    const columns = Math.min(stages, MOST_COLUMNS, Math.floor(WALL_WIDTH / width));
    const focus = focusOf(cup);
    const first = Math.min(focus.stage, stages - columns + 1);
    const rows = Math.min(MOST_ROWS, matchesAt(cup, first).length);
    const from = first === focus.stage ? firstRow(cup, rows) : 0;
    const made = element(
        "div",
        "bracket",
        ...Array.from({ length: columns }, (_, i) => column(cup, first + i, from >> i, rows >> i)),
    );
    made.style.setProperty("--characters", `${columns * width}`);
    made.style.setProperty("--rows", `${rows}`);
    return made;
}
