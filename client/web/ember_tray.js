// The tray under the board: a card for each ember, and a line that says what to make of them.

import { recall, remember } from "./address.js";
import { button, count, element, setText } from "./dom.js";

/** @import { Ember, Hearth } from "./hearth.js" */
/** @import { World } from "./world.js" */

const TRENDS = { warmer: "Warmer!", colder: "Colder.", same: "No nearer." };

/**
 * A small phone has room for 30 letters.
 * @param {Hearth} hearth @param {boolean} isSeated @param {boolean} hasRing
 */
function adviceOf({ target }, isSeated, hasRing) {
    if (target?.distance === undefined) return "No ember burns just now";
    if (target.isInSight) return isSeated ? "There it is! Step on it" : "An ember is in sight";
    const start = target.trend ? TRENDS[target.trend] : "An ember is";
    return `${start} ${target.distance} away${hasRing && !target.at ? ", on a dot" : ""}`;
}

/** @param {Hearth} hearth */
function summaryOf({ embers }) {
    const unseen = embers.filter(({ at }) => !at).length;
    return `${count(embers.length, "ember")} burning${unseen ? `, ${unseen} not found yet` : ""}`;
}

export class EmberTray {
    #line = element("p", "advice");
    #ring = button("Ring", () => this.toggleRing());
    #cards = element("div", "ember-cards");
    #legend = element(
        "div",
        "ember-legend",
        element("span", "measured", "tiles away"),
        element("span", {}, "worth"),
    );
    panel = element("section", { className: "ember-tray", ariaLabel: "Embers", hidden: true });
    /** @type {Map<number, HTMLButtonElement>} kept, so that one can be tapped as it changes */
    #cardsById = new Map();
    #world;
    #board;

    /** @param {World} world @param {import("./board.js").Board} board */
    constructor(world, board) {
        this.#world = world;
        this.#board = board;
        const row = element("div", "ember-row", this.#legend, this.#cards);
        this.panel.append(this.#line, row);
        this.#ring.title = "Dots on the tiles where the ember could be (R)";
        this.#setRing(!recall("no ring"));
    }

    offerRing() {
        this.#line.after(this.#ring);
    }

    toggleRing() {
        this.#setRing(!this.#board.layers.ring);
        this.show();
    }

    chooseNext() {
        const { embers = [], target } = this.#world.hearth ?? {};
        if (target) this.#choose(embers[(embers.indexOf(target) + 1) % embers.length].id);
    }

    show() {
        const { hearth, focus, isSeated, marks, result } = this.#world;
        const { layers } = this.#board;
        this.panel.hidden = !hearth?.isTold || Boolean(result);
        if (!hearth) return;
        const { embers, target, news } = hearth;
        const hasDistances = focus !== undefined;
        const line = hasDistances ? adviceOf(hearth, isSeated, layers.ring) : summaryOf(hearth);
        this.panel.classList.toggle("has-distances", hasDistances);
        // A bot's labels name embers by their ids, which are noise to anyone else.
        this.panel.classList.toggle("has-ids", marks.hasHadAny && layers.marks);
        this.#line.className = `advice ${news ? "gold" : (target?.trend ?? "")}`;
        setText(this.#line, news ?? line);
        for (const [id, card] of this.#cardsById) {
            if (embers.some((ember) => ember.id === id)) continue;
            card.remove();
            this.#cardsById.delete(id);
        }
        embers.forEach((ember, i) => {
            const card = this.#cardOf(ember, ember === target);
            const there = this.#cards.children[i] ?? null;
            if (there !== card) this.#cards.insertBefore(card, there);
        });
    }

    /** @param {Ember} ember @param {boolean} isTarget */
    #cardOf({ id, size, worth, glow, distance, trend, at }, isTarget) {
        const card =
            this.#cardsById.get(id) ??
            element(
                "button",
                { type: "button", onclick: () => this.#choose(id) },
                element("b", "distance measured"),
                element("small", "trend"),
                element("span", "worth"),
                element("small", "id", `#${id}`),
            );
        this.#cardsById.set(id, card);
        card.className = `ember ${size > 1 ? "big" : ""} ${trend ?? ""}`;
        card.disabled = distance === undefined;
        card.ariaPressed = `${isTarget}`;
        card.style.setProperty("--glow", `${glow}`);
        const note = distance === undefined ? (at ? "" : "unseen") : (trend ?? "");
        [distance ?? "", note, worth].forEach((text, i) => setText(card.children[i], `${text}`));
        return card;
    }

    /** @param {number} id */
    #choose(id) {
        this.#world.hearth?.choose(id);
        this.#board.redraw();
        this.show();
    }

    /** @param {boolean} isOn */
    #setRing(isOn) {
        remember("no ring", isOn ? undefined : "yes");
        this.#ring.ariaPressed = `${isOn}`;
        this.#board.layers.ring = isOn;
        this.#board.redraw();
    }
}
