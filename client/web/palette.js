// The players' colours. They follow from the names alone, so that every screen agrees.

// Apart in lightness as well as hue. Colour is never the only sign: every character has initials.
const COLOURS = ["#5fd0ff", "#ff7a59", "#3fd0a4", "#ffb3d9", "#8f94ff", "#d3e86b", "#c9d6e2"];

/** Names that differ only in a last digit get different colours. @param {string} name */
function favourite(name) {
    const mix = (/** @type {number} */ sum, /** @type {string} */ letter) =>
        (sum * 31 + (letter.codePointAt(0) ?? 0)) % 65521;
    return [...name].reduce(mix, 0) % COLOURS.length;
}

export class Palette {
    /** @type {Set<string>} those who have left stay, or the others' colours would change */
    #names = new Set();
    /** @type {Map<string, number>} those whose favourite is somebody else's */
    #moved = new Map();

    /** @param {string} name */
    colourOf(name) {
        return COLOURS[this.#moved.get(name) ?? favourite(name)];
    }

    /** The colours stay as they are until the new round's players are known. */
    beginRound() {
        this.#names.clear();
    }

    /** Returns whether colours may have changed. @param {string[]} names of players in the round */
    admit(names) {
        const before = this.#names.size;
        if (before > COLOURS.length) return false;
        names.forEach((name) => this.#names.add(name));
        if (this.#names.size === before) return false;
        this.#moved.clear();
        if (this.#names.size <= COLOURS.length) this.#separate([...this.#names].sort());
        return true;
    }

    /** @param {string[]} names no more than there are colours */
    #separate(names) {
        const favourites = names.map(favourite);
        const taken = new Set(favourites);
        names.forEach((name, i) => {
            let colour = favourites[i];
            if (favourites.indexOf(colour) === i) return;
            while (taken.has(colour)) colour = (colour + 1) % COLOURS.length;
            taken.add(colour);
            this.#moved.set(name, colour);
        });
    }
}
