// The list of players beside the board.

import { element, setText } from "./dom.js";

/** @import { Character } from "./character.js" */
/** @import { World } from "./world.js" */

const MOST_ROWS = 100;
/** @type {Record<string, string>} */
const MARKS = { finished: " ✓", away: " (away)", waiting: " (waiting)" };

/** The two columns after a name. @param {World} world @param {Character} character */
function figuresOf({ hearth, battle, round }, { life, steps, score, isScoreHidden }) {
    if (hearth)
        return [
            { text: isScoreHidden ? "hidden" : "", title: "a secret until the round is over" },
            { text: isScoreHidden ? "" : score.toLocaleString("en"), title: "points" },
        ];
    return [
        { text: life === undefined ? `${steps}` : `♥ ${life}`, title: battle ? "life" : "steps" },
        {
            text: round?.treasures || battle ? `${score}` : "",
            title: battle ? "orcs slain" : "treasures",
        },
    ];
}

/** Rows are kept while their players stay, so that one can be clicked as it changes. */
export class Standings {
    list = element("ol", "standings");
    /** @type {Map<string, HTMLElement>} */
    #rows = new Map();
    #pick;

    /** @param {(name: string) => void} [pick] */
    constructor(pick) {
        this.#pick = pick;
    }

    /** @param {World} world */
    show(world) {
        const characters = world.ranking().slice(0, MOST_ROWS);
        if (world.focused && !characters.includes(world.focused)) characters.push(world.focused);
        const rows = new Map(
            characters.map((character) => [
                character.name,
                this.#rows.get(character.name) ?? this.#makeRow(character),
            ]),
        );
        for (const [name, row] of this.#rows) if (!rows.has(name)) row.remove();
        this.#rows = rows;
        // The end of a round finishes everyone, which is no achievement.
        const marks = world.result ? { ...MARKS, finished: "" } : MARKS;
        [...rows.values()].forEach((row, i) => {
            const character = characters[i];
            const [disc, name, ...figures] = row.children[0].children;
            row.className =
                character.name === world.focus ? `${character.state} focus` : character.state;
            const { life, kind } = character;
            const mark = life === 0 ? " †" : (marks[character.state] ?? "");
            row.classList.toggle("dead", life === 0);
            row.style.setProperty("--life", `${life ?? 0}%`);
            /** @type {HTMLElement} */ (disc).style.background = character.colour;
            setText(name, character.name + (kind === "wizard" ? " ✦" : "") + mark);
            figuresOf(world, character).forEach(({ text, title }, column) => {
                setText(figures[column], text);
                figures[column].setAttribute("title", title);
            });
            if (this.list.children[i] !== row)
                this.list.insertBefore(row, this.list.children[i] ?? null);
        });
    }

    /** @param {Character} character */
    #makeRow({ name, initials }) {
        const pick = this.#pick;
        const line = element(
            pick ? "button" : "div",
            "line",
            element("span", "disc", initials),
            element("span", "name"),
            element("span", "dim"),
            element("span", "gold"),
        );
        // On the press, since the row may have moved by the release. A click by key has no detail.
        line.onpointerdown = (event) =>
            event.pointerType === "mouse" && !event.button && pick?.(name);
        line.onclick = (event) => (!event.detail || event.pointerType !== "mouse") && pick?.(name);
        return element("li", {}, line);
    }
}
