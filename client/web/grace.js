// How long a race may still last. No event says so: it is timed from seeing the first finisher.

/** @import { Message } from "./protocol.js" */
/** @import { World } from "./world.js" */

/** A round that was already running is told of at once, with the reply to entering. */
const ENTERING_MS = 1000;

export class Grace {
    #world;
    /** @type {string | undefined} */
    #key;
    #isReplay = false;
    #enteredAt = -Infinity;
    /** The round was seen without a finisher, so the next one seen is its first. */
    #isWitness = false;
    /** @type {number | undefined} */
    #leftMs;
    #countedAt = 0;
    #isRunning = true;

    /** @param {World} world */
    constructor(world) {
        this.#world = world;
    }

    /** Zero when there is nothing to count down. */
    get seconds() {
        this.#count();
        return Math.max(0, Math.ceil((this.#leftMs ?? 0) / 1000));
    }

    /** @param {Message} event which the world has heard already */
    hear(event) {
        this.#count();
        this.#isRunning = !this.#world.isPaused;
        switch (event.type) {
            case "welcome":
            case "watching":
                this.#isReplay = "turns" in event;
                this.#enteredAt = performance.now();
                this.#isWitness = false;
                if (!this.#world.round) this.#leftMs = undefined;
                break;
            case "round":
                // Following somebody else starts the same round anew.
                if (event.key !== this.#key) this.#leftMs = undefined;
                this.#key = event.key;
                this.#isWitness = performance.now() - this.#enteredAt > ENTERING_MS;
                this.#enteredAt = -Infinity;
                break;
            case "frame":
                if (!event.more) this.#look();
                break;
            case "who":
                this.#look();
                break;
            case "finish":
                if (event.why === "ended") this.#leftMs = 0;
                else if (this.#isWitness) this.#look();
                break;
            case "result":
            case "bye":
                this.#leftMs = 0;
                break;
        }
    }

    #count() {
        const now = performance.now();
        if (this.#leftMs && this.#isRunning) this.#leftMs -= now - this.#countedAt;
        this.#countedAt = now;
    }

    #look() {
        const world = this.#world;
        const { round, rules } = world;
        // A contest has no grace period, whatever the rules were on entering.
        if (round?.mode !== "race" || round.contest_maze || this.#isReplay) return;
        if (this.#leftMs !== undefined) return;
        const figures = [...world.figures.values()];
        if (!figures.some((figure) => world.isHome(figure))) this.#isWitness = true;
        else if (this.#isWitness && figures.some(({ state }) => state === "playing"))
            this.#leftMs = (rules?.grace_seconds ?? 0) * 1000;
    }
}
