// Turns keys and the pad into moves, which queue with other actions: one is in flight at a time.

import { element, isSpokenFor } from "./dom.js";

/** @type {Record<string, string>} by the key's place, so that WASD holds on any layout */
const KEYS = {
    ArrowUp: "n",
    ArrowRight: "e",
    ArrowDown: "s",
    ArrowLeft: "w",
    KeyW: "n",
    KeyD: "e",
    KeyS: "s",
    KeyA: "w",
    KeyK: "n",
    KeyL: "e",
    KeyJ: "s",
    KeyH: "w",
    Period: "stay",
};
const PAD = [
    ["n", "▲", "North"],
    ["w", "◀", "West"],
    ["s", "▼", "South"],
    ["e", "▶", "East"],
];
const HOLD_MS = 220;
const REPEAT_MS = 85;
const MOST_QUEUED = 4;

export class Steering {
    pad = element("div", "pad");
    /** @type {{act: () => Promise<unknown>, drop: () => void}[]} */
    #queue = [];
    /** @type {string | undefined} */
    #held;
    #timer = 0;
    #isInFlight = false;
    #listening = new AbortController();
    #legs;

    /**
     * @param {{move: (dir: string) => Promise<unknown>, isBlocked: (dir: string) => boolean}} legs
     */
    constructor(legs) {
        this.#legs = legs;
        const { signal } = this.#listening;
        addEventListener(
            "keydown",
            (event) => {
                if (!(event.code in KEYS) || isSpokenFor(event)) return;
                event.preventDefault();
                if (!event.repeat) this.#press(KEYS[event.code]);
            },
            { signal },
        );
        addEventListener("keyup", ({ code }) => KEYS[code] === this.#held && this.#release(), {
            signal,
        });
        for (const type of ["blur", "pointerup", "pointercancel"])
            addEventListener(type, () => this.#release(), { signal });
        for (const [dir, arrow, ariaLabel] of PAD) {
            const key = element("button", { className: dir, ariaLabel }, `${arrow}\ufe0e`);
            key.onpointerdown = () => this.#press(dir);
            key.onclick = (event) => event.detail || this.step(dir);
            key.oncontextmenu = (event) => event.preventDefault();
            this.pad.append(key);
        }
    }

    /** @param {string} dir */
    step(dir) {
        if (this.#queue.length < MOST_QUEUED) this.inTurn(() => this.#legs.move(dir));
    }

    /**
     * @template T
     * @param {() => Promise<T>} act
     * @returns {Promise<T | undefined>} nothing, if it is dropped
     */
    inTurn(act) {
        return new Promise((resolve) => {
            this.#queue.push({ act: () => act().then(resolve), drop: () => resolve(undefined) });
            this.#work();
        });
    }

    /** Drops the actions that have not been sent. */
    forget() {
        this.#queue.splice(0).forEach(({ drop }) => drop());
        this.#release();
    }

    stop() {
        this.forget();
        this.#listening.abort();
    }

    async #work() {
        if (this.#isInFlight) return;
        this.#isInFlight = true;
        for (let next; (next = this.#queue.shift());) await next.act();
        this.#isInFlight = false;
    }

    /** @param {string} dir */
    #press(dir) {
        this.#release();
        this.#held = dir;
        this.step(dir);
        // A bump costs a step, so a held key stops at a wall.
        const repeat = () => {
            if (!this.#isInFlight && !this.#legs.isBlocked(dir)) this.step(dir);
            this.#timer = window.setTimeout(repeat, REPEAT_MS);
        };
        this.#timer = window.setTimeout(repeat, HOLD_MS);
    }

    #release() {
        clearTimeout(this.#timer);
        this.#held = undefined;
    }
}
