// The list of players beside the board.

import { element, setText } from "./dom.js";

/** @import { Figure } from "./figure.js" */

const MOST_ROWS = 100;
/** @type {Record<string, string>} */
const MARKS = { finished: " ✓", away: " (away)", waiting: " (waiting)" };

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

    /** @param {import("./world.js").World} world */
    show(world) {
        const figures = world.ranking().slice(0, MOST_ROWS);
        if (world.focused && !figures.includes(world.focused)) figures.push(world.focused);
        const rows = new Map(
            figures.map((figure) => [
                figure.name,
                this.#rows.get(figure.name) ?? this.#makeRow(figure),
            ]),
        );
        for (const [name, row] of this.#rows) if (!rows.has(name)) row.remove();
        this.#rows = rows;
        // The end of a round finishes everyone, which is no achievement.
        const marks = world.result ? { ...MARKS, finished: "" } : MARKS;
        [...rows.values()].forEach((row, i) => {
            const figure = figures[i];
            const [token, name, steps, score] = row.children[0].children;
            row.className = figure.name === world.focus ? `${figure.state} focus` : figure.state;
            const { life, kind } = figure;
            const mark = life === 0 ? " †" : (marks[figure.state] ?? "");
            row.classList.toggle("dead", life === 0);
            row.style.setProperty("--life", `${life ?? 0}%`);
            /** @type {HTMLElement} */ (token).style.background = figure.colour;
            setText(name, figure.name + (kind === "wizard" ? " ✦" : "") + mark);
            setText(steps, life === undefined ? `${figure.steps}` : `♥ ${life}`);
            setText(score, world.round?.treasures || world.battle ? `${figure.score}` : "");
            steps.setAttribute("title", world.battle ? "life" : "steps");
            score.setAttribute("title", world.battle ? "orcs slain" : "treasures");
            if (this.list.children[i] !== row)
                this.list.insertBefore(row, this.list.children[i] ?? null);
        });
    }

    /** @param {Figure} figure */
    #makeRow({ name, initials }) {
        const pick = this.#pick;
        const line = element(
            pick ? "button" : "div",
            "line",
            element("span", "token", initials),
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
