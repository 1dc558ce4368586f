// Which part of the maze is on the board. It frames the action until it is moved by hand.

/** @import { Point } from "./protocol.js" */

const LARGEST_TILE = 72;
const FOLLOWING_TILE = 30;
const WIDE_FOLLOWING_TILE = 14;
const SMALLEST_PLAYABLE_TILE = 18;
const SMALLEST_LEGIBLE_TILE = 5;
const EASE_MS = 140;

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

export class Camera {
    /** The middle of the board, in tiles; a tile's own middle is a whole number. */
    x = 0;
    y = 0;
    /** Pixels to a tile. */
    scale = 1;
    width = 1;
    height = 1;
    /** Whether to follow from further up, where what matters is far from the player. */
    isWide = false;
    #maze = { width: 0, height: 0 };
    #isPanned = false;
    /** @type {number | undefined} */
    #chosenScale;

    reset() {
        this.#isPanned = false;
        this.#chosenScale = undefined;
    }

    /** Goes back to whoever is followed, at the same zoom. */
    recentre() {
        this.#isPanned = false;
    }

    /** @param {Point} pixel @returns {Point} */
    toTile({ x, y }) {
        return {
            x: this.x + (x - this.width / 2) / this.scale,
            y: this.y + (y - this.height / 2) / this.scale,
        };
    }

    /** @param {Point} tile @returns {Point} */
    toPixel({ x, y }) {
        return {
            x: (x - this.x) * this.scale + this.width / 2,
            y: (y - this.y) * this.scale + this.height / 2,
        };
    }

    /** Whether it is on the board, or nearly. @param {Point} tile */
    shows({ x, y }) {
        return (
            Math.abs(x - this.x) - 1 < this.width / this.scale / 2 &&
            Math.abs(y - this.y) - 1 < this.height / this.scale / 2
        );
    }

    /** @param {number} across @param {number} down in pixels */
    pan(across, down) {
        this.#isPanned = true;
        this.#chosenScale = this.scale;
        this.x = clamp(this.x - across / this.scale, 0, this.#maze.width);
        this.y = clamp(this.y - down / this.scale, 0, this.#maze.height);
    }

    /** @param {number} factor @param {Point} [pixel] which stays where it is */
    zoom(factor, pixel) {
        const before = pixel && this.toTile(pixel);
        const least = Math.min(this.#fitting(this.#maze.width, this.#maze.height), FOLLOWING_TILE);
        this.scale = this.#chosenScale = clamp(this.scale * factor, least, LARGEST_TILE * 1.5);
        if (!pixel || !before) return;
        const after = this.toPixel(before);
        this.pan(pixel.x - after.x, pixel.y - after.y);
    }

    /**
     * Returns whether it moved.
     * @param {import("./grid.js").Grid} grid @param {Point | undefined} followed @param {number} ms
     */
    track(grid, followed, ms) {
        const isNew = grid.width !== this.#maze.width || grid.height !== this.#maze.height;
        if (isNew) this.reset();
        this.#maze = { width: grid.width, height: grid.height };
        if (this.#isPanned) return false;
        const aim = this.#aim(grid, followed);
        const gap =
            Math.hypot(aim.x - this.x, aim.y - this.y) * this.scale +
            Math.abs(aim.scale / this.scale - 1) * this.width;
        const part = isNew || gap < 0.5 || gap > 4 * this.width ? 1 : 1 - Math.exp(-ms / EASE_MS);
        this.x += (aim.x - this.x) * part;
        this.y += (aim.y - this.y) * part;
        this.scale += (aim.scale - this.scale) * part;
        return gap > 0.01;
    }

    /** @param {number} width @param {number} height in tiles */
    #fitting(width, height) {
        return Math.min(this.width / (width + 1), this.height / (height + 1), LARGEST_TILE);
    }

    /** @param {import("./grid.js").Grid} grid @param {Point | undefined} followed */
    #aim({ width, height, known }, followed) {
        let scale = this.#fitting(width, height);
        let middle = followed ?? { x: (width - 1) / 2, y: (height - 1) / 2 };
        if (followed && this.isWide) {
            scale = Math.max(scale, WIDE_FOLLOWING_TILE);
        } else if (followed && scale < SMALLEST_PLAYABLE_TILE) {
            scale = FOLLOWING_TILE;
        } else if (scale < SMALLEST_LEGIBLE_TILE && known.right) {
            const fitting = this.#fitting(known.right - known.left, known.bottom - known.top);
            scale = Math.min(fitting, FOLLOWING_TILE);
            middle = {
                x: (known.left + known.right - 1) / 2,
                y: (known.top + known.bottom - 1) / 2,
            };
        }
        scale = this.#chosenScale ?? scale;
        /** @param {number} wanted @param {number} tiles @param {number} pixels */
        const within = (wanted, tiles, pixels) => {
            const edge = Math.min(pixels / scale / 2 - 1.5, (tiles - 1) / 2);
            const fits = tiles * scale <= pixels;
            return fits ? (tiles - 1) / 2 : clamp(wanted, edge, tiles - 1 - edge);
        };
        const x = within(middle.x, width, this.width);
        return { x, y: within(middle.y, height, this.height), scale };
    }
}
