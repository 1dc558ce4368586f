// How long a race may still last, counted down between the events that say so.

export class Grace {
    #world;
    /** @type {number | undefined} as it was at #countedAt */
    #leftMs;
    #countedAt = 0;
    #isRunning = true;

    /** @param {import("./world.js").World} world */
    constructor(world) {
        this.#world = world;
    }

    /** Zero when there is nothing to count down. */
    get seconds() {
        this.#count();
        return Math.max(0, Math.ceil((this.#leftMs ?? 0) / 1000));
    }

    /** @param {import("./protocol.js").Message} event which the world has heard already */
    hear(event) {
        const { round, isPaused } = this.#world;
        this.#count();
        this.#isRunning = !isPaused;
        if (round?.mode !== "race" || event.type === "round") this.#leftMs = undefined;
        else if (event.type === "result" || event.type === "bye") this.#leftMs = 0;
        else if (event.type === "finish" && event.why === "ended") this.#leftMs = 0;
        // An event that was slow to arrive must not wind the count back.
        else if ("grace_ms" in event && event.grace_ms)
            this.#leftMs = Math.min(this.#leftMs ?? Infinity, event.grace_ms);
    }

    #count() {
        const now = performance.now();
        if (this.#leftMs && this.#isRunning) this.#leftMs -= now - this.#countedAt;
        this.#countedAt = now;
    }
}
