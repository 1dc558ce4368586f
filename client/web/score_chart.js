// For those who watch embers: the leaders' scores over time, and who took the latest embers.

import { element, fill, setText } from "./dom.js";

/** @import { Character } from "./character.js" */
/** @import { World } from "./world.js" */

/** As many as there are colours. */
const MOST_LINES = 7;
const MOST_TAKES = 4;
const MARGIN = 4;

export class ScoreChart {
    #canvas = element("canvas", { role: "img", ariaLabel: "The scores over time" });
    #top = element("span", "dim");
    #takes = element("ol", { className: "takes", ariaLabel: "Embers taken" });
    panel = element(
        "section",
        { className: "score-chart", hidden: true },
        element("h2", {}, "Points over time"),
        element("figure", {}, this.#canvas, this.#top),
        this.#takes,
    );

    /** @param {World} world */
    show(world) {
        const { hearth, round, focused, palette } = world;
        this.panel.hidden = !hearth?.isTold || world.isSeated;
        if (this.panel.hidden || !hearth || !round?.turns) return;
        const leaders = world.ranking().slice(0, MOST_LINES);
        const most = leaders[0]?.score ?? 0;
        setText(this.#top, most ? most.toLocaleString("en") : "");
        const others = leaders.filter((character) => character !== focused).reverse();
        this.#draw([...others, focused ?? []].flat(), hearth.turn, round.turns, most || 1, focused);
        const rows = hearth.takes.slice(-MOST_TAKES).map(({ by, worth, size, turn }) => {
            const name = element("b", "name", by);
            name.style.color = palette.colourOf(by);
            const what = element("span", "gold", `took ${worth}${size > 1 ? " ★" : ""}`);
            return element("li", {}, name, what, element("span", "dim", `turn ${turn}`));
        });
        fill(this.#takes, ...rows.reverse());
    }

    /**
     * @param {Character[]} characters the last is on top
     * @param {number} now @param {number} turns @param {number} most @param {Character} [focused]
     */
    #draw(characters, now, turns, most, focused) {
        const canvas = this.#canvas;
        const { clientWidth: width, clientHeight: height } = canvas;
        const ratio = Math.min(devicePixelRatio, 2);
        Object.assign(canvas, { width: width * ratio, height: height * ratio });
        const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
        /** @param {number} turn @param {number} score */
        const lineTo = (turn, score) =>
            pen.lineTo(
                MARGIN + (turn / turns) * (width - 2 * MARGIN),
                height - MARGIN - (score / most) * (height - 2 * MARGIN),
            );
        pen.scale(ratio, ratio);
        Object.assign(pen, { lineWidth: Math.max(2, width / 150), lineJoin: "round" });
        for (const character of characters) {
            pen.strokeStyle = character === focused ? "#fff" : character.colour;
            pen.beginPath();
            character.history.forEach(({ turn, score }, i, history) => {
                lineTo(turn, score);
                lineTo(history[i + 1]?.turn ?? now, score);
            });
            pen.stroke();
        }
    }
}
