// Words and numbers that rise from a tile and fade.

/** @import { Point } from "./protocol.js" */
/** @typedef {Point & {text: string, colour: string, age: number}} Flash */

export const FLASH_MS = 900;
const MOST_FLASHES = 24;

export class Flashes {
    /** @type {Flash[]} */
    list = [];

    /** @param {Point} tile @param {string} text @param {string} colour */
    add({ x, y }, text, colour) {
        if (this.list.length === MOST_FLASHES) return;
        // Those of one tile rise one after another, and only a few wait.
        const here = this.list.filter((flash) => flash.x === x && flash.y === y);
        const age = Math.min(0, ...here.map((flash) => flash.age - FLASH_MS / 4));
        if (age > -FLASH_MS / 2 - 1) this.list.push({ x, y, text, colour, age });
    }

    /** Returns whether there was anything to fade. @param {number} ms */
    fade(ms) {
        if (!this.list.length) return false;
        this.list = this.list.filter((flash) => (flash.age += ms) < FLASH_MS);
        return true;
    }
}
