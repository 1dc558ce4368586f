// What the followed player has drawn on the tiles.

/** @import { Events, Mark } from "./protocol.js" */

export class Marks {
    /** @type {Map<string, Mark>} */
    #tiles = new Map();
    /** Stays true when they are cleared, which a bot may do every turn. */
    hasHadAny = false;

    all() {
        return this.#tiles.values();
    }

    /** @param {number} x @param {number} y */
    at(x, y) {
        return this.#tiles.get(`${x},${y}`);
    }

    /** @param {Events["marks"]} event */
    hear({ clear, tiles }) {
        if (clear) this.#tiles.clear();
        for (const mark of tiles) {
            const key = `${mark.x},${mark.y}`;
            if (mark.color || mark.text || mark.walls) this.#tiles.set(key, mark);
            else this.#tiles.delete(key);
        }
        this.hasHadAny ||= this.#tiles.size > 0;
    }
}
