// What the events so far say of a quest's orcs.

import { Character } from "./character.js";

/** @import { Events, Fighter } from "./protocol.js" */

const ORC_COLOUR = "#e5484d";
const [HURT, HIT, SPELL, HEALED] = ["#ff8080", "#ffe9a8", "#c9a2ff", "#7dea8f"];

export class Battle {
    /** @type {Character | undefined} */
    orc;
    slain = 0;
    /** Of the orc that was met last. */
    #number = 0;
    #flashes;

    /** @param {number} orcs how many come in all @param {import("./flashes.js").Flashes} flashes */
    constructor(orcs, flashes) {
        this.orcs = orcs;
        this.#flashes = flashes;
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
        if (character?.goal) this.#flashes.add(character.goal, text, colour);
    }
}
