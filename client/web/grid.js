// The tiles that are known, a byte each: the protocol's letter, or 0.

/** @import { Piece, Point } from "./protocol.js" */

export const UNSEEN = 0;
export const [WALL, FLOOR, VISITED, TREASURE, EXIT] = [..."# .TE"].map((c) => c.charCodeAt(0));
export const CHEST = "C".charCodeAt(0);

const STEPS = [
    [0, -1],
    [1, 0],
    [0, 1],
    [-1, 0],
];

export class Grid {
    /** Grows with each change. */
    version = 0;
    /** The box around all that is known; right and bottom are just outside it. */
    known = { left: Infinity, top: Infinity, right: 0, bottom: 0 };
    #asFloor;

    /**
     * @param {number} width
     * @param {number} height
     * @param {number[]} [asFloor] the kinds of tile to lay as floor
     */
    constructor(width, height, asFloor = []) {
        this.#asFloor = asFloor;
        this.width = width;
        this.height = height;
        this.tiles = new Uint8Array(width * height);
    }

    /** @param {number} x @param {number} y */
    has(x, y) {
        return x >= 0 && y >= 0 && x < this.width && y < this.height;
    }

    /** @param {number} x @param {number} y */
    at(x, y) {
        return this.has(x, y) ? this.tiles[y * this.width + x] : UNSEEN;
    }

    /** @param {Piece} piece */
    lay({ x, y, rows }) {
        const { known, tiles, width } = this;
        const unseen = "?".charCodeAt(0);
        rows.forEach((row, down) => {
            for (let across = 0; across < row.length; across++) {
                const letter = row.charCodeAt(across);
                const tile = this.#asFloor.includes(letter) ? FLOOR : letter;
                if (tile === unseen || !this.has(x + across, y + down)) continue;
                const index = (y + down) * width + x + across;
                // A view does not say where the player has been.
                if (tile !== FLOOR || tiles[index] !== VISITED) tiles[index] = tile;
            }
        });
        if (!rows.length) return;
        known.left = Math.min(known.left, x);
        known.top = Math.min(known.top, y);
        known.right = Math.max(known.right, x + rows[0].length);
        known.bottom = Math.max(known.bottom, y + rows.length);
        this.version++;
    }

    /**
     * The open tiles within some steps, nearest first, each with the one before it.
     * @typedef {Point & {steps: number, from?: Reached}} Reached
     * @param {Point} start @param {number} mostSteps
     */
    around({ x, y }, mostSteps) {
        /** @type {Reached[]} */
        const reached = [{ x, y, steps: 0 }];
        const seen = new Set([y * this.width + x]);
        for (const from of reached) {
            if (from.steps === mostSteps) break;
            for (const [across, down] of STEPS) {
                const next = { x: from.x + across, y: from.y + down, steps: from.steps + 1, from };
                const tile = this.at(next.x, next.y);
                const index = next.y * this.width + next.x;
                if (tile === WALL || tile === UNSEEN || seen.has(index)) continue;
                seen.add(index);
                reached.push(next);
            }
        }
        return reached;
    }

    /**
     * The tiles after start, up to end.
     * @param {Point} start
     * @param {Point} end
     * @param {number} mostSteps
     */
    route(start, end, mostSteps) {
        /** @type {Point[]} */
        const route = [];
        let tile = this.around(start, mostSteps).find(({ x, y }) => x === end.x && y === end.y);
        for (; tile?.from; tile = tile.from) route.unshift({ x: tile.x, y: tile.y });
        return route;
    }
}
