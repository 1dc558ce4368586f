// Keeps up with a cup. A large bracket is read once, and after that only where it has changed.

import { askPage } from "../lists.js";

/** @import { Connection } from "../connection.js" */
/** @import { Cup, CupMatch, Failure } from "../protocol.js" */

const PAST_THE_END = 1_000_000;

/** How the cup stands, without its matches. @param {Connection} connection @param {number} [cup] */
export const askCup = (connection, cup) =>
    askPage(connection, "cup", { cup, offset: PAST_THE_END });

/** Differs whenever the bracket does. @param {Cup} cup */
export const lookOf = ({ cup, state, current }) =>
    JSON.stringify([cup, state, { ...current, due_ms: undefined }]);

export class CupReader {
    /** @type {CupMatch[]} */
    #matches = [];
    /** @type {Cup | undefined} */
    #known;
    #number;

    /** @param {number} [number] else the latest */
    constructor(number) {
        this.#number = number;
    }

    /** After a restart, a match that was not stored is played again. */
    forget() {
        this.#known = undefined;
    }

    /** @param {Connection} connection @returns {Promise<(Cup & {type: "page"}) | Failure>} */
    async read(connection) {
        const cup = await askCup(connection, this.#number);
        if (cup.type === "error") return cup;
        const matches = cup.cup === this.#known?.cup ? [...this.#matches] : [];
        for (const [first, end] of this.#changesIn(cup))
            for (let offset = first; offset < end;) {
                const page = await askPage(connection, "cup", { cup: cup.cup, offset });
                if (page.type === "error") return page;
                page.matches.forEach((match) => (matches[match.match - 1] = match));
                offset = page.next ?? end;
            }
        if (cup.current) matches[cup.current.match - 1] = cup.current;
        [this.#known, this.#matches] = [cup, matches];
        return { ...cup, matches };
    }

    /** The matches decided since, and those that their winners go to. @param {Cup} cup */
    #changesIn(cup) {
        const known = this.#known;
        if (!known || known.cup !== cup.cup || known.state !== cup.state) return [[0, cup.total]];
        const [from, to] = [known, cup].map(({ current }) => (current?.match ?? 1) - 1);
        const after = (/** @type {number} */ index) => (cup.total + 1 + index) >> 1;
        return from < to
            ? [
                  [from, to],
                  [after(from), after(to - 1) + 1],
              ]
            : [];
    }
}
