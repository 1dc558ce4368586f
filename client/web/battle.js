// What the events so far say of a quest's orcs, and of the blows that are still in the air.

import { Character } from "./character.js";

/** @import { Events, Fighter, Point } from "./protocol.js" */
/** @typedef {Point & {text: string, colour: string, age: number}} Flash */

export const FLASH_MS = 900;
const MOST_FLASHES = 24;
const ORC_COLOUR = "#e5484d";
const [HURT, HIT, SPELL, HEALED] = ["#ff8080", "#ffe9a8", "#c9a2ff", "#7dea8f"];

export class Battle {
    /** @type {Character | undefined} */
    orc;
    /** @type {Flash[]} */
    flashes = [];
    slain = 0;
    /** Of the orc that was met last. */
    #number = 0;

    /** @param {number} orcs how many come in all */
    constructor(orcs) {
        this.orcs = orcs;
    }

    get left() {
        return this.orcs - this.slain;
    }

    /** Several events tell of each death, in any order. @param {number} slain at least so many */
    countSlain(slain) {
        this.slain = Math.max(this.slain, slain);
        if (this.#number <= this.slain) this.orc = undefined;
    }

    /** @param {Fighter | undefined} orc nothing, when it is out of sight */
    sight(orc) {
        if (orc) this.#meet(orc.name, orc.number ?? 0, orc.life);
        this.orc?.place(orc);
    }

    /** @param {Events["fight"]} fight @param {Map<string, Character>} fellows */
    hear({ what, by = "", by_orc = 0, target = "", target_orc = 0, spell, amount, life }, fellows) {
        if (what === "appear") this.#meet(by, by_orc, life);
        if (what === "death") this.countSlain(target_orc);
        if (what === "heal" && amount) fellows.forEach((fellow) => this.#heal(fellow, amount));
        if (what !== "blow") return;
        const isOrc = target_orc > 0;
        if (isOrc && target_orc !== this.#number) return;
        const victim = isOrc ? this.orc : fellows.get(target);
        victim?.setLife(life);
        this.#flash(victim, `−${amount}`, !isOrc ? HURT : spell ? SPELL : HIT);
    }

    /** Returns whether there was anything to fade. @param {number} ms */
    fade(ms) {
        if (!this.flashes.length) return false;
        this.flashes = this.flashes.filter((flash) => (flash.age += ms) < FLASH_MS);
        return true;
    }

    /** @param {Character} fellow @param {number} amount */
    #heal(fellow, amount) {
        if (!fellow.life || fellow.state !== "playing") return;
        const gain = Math.min(amount, fellow.fullLife - fellow.life);
        fellow.life += gain;
        if (gain) this.#flash(fellow, `+${gain}`, HEALED);
    }

    /** @param {string} name @param {number} number @param {number | undefined} life */
    #meet(name, number, life) {
        if (!this.orc || number !== this.#number)
            this.orc = Object.assign(new Character(name, ORC_COLOUR), {
                kind: "orc",
                initials: "Ö",
            });
        this.#number = number;
        this.orc.setLife(life);
        this.countSlain(number - 1);
    }

    /** @param {Character | undefined} character @param {string} text @param {string} colour */
    #flash(character, text, colour) {
        if (!character?.goal || this.flashes.length === MOST_FLASHES) return;
        const { x, y } = character.goal;
        // Those of one tile rise one after another, and only a few wait.
        const here = this.flashes.filter((flash) => flash.x === x && flash.y === y);
        const age = Math.min(0, ...here.map((flash) => flash.age - FLASH_MS / 4));
        if (age > -FLASH_MS / 2 - 1) this.flashes.push({ x, y, text, colour, age });
    }
}
