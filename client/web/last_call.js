// The last moment at which a turn's move can be sent. A player is told of a turn only in reply
// to a move, so one who stands still in a round of embers has to say so.

const LEAST_MARGIN_MS = 80;
const [WIDER_MS, NARROWER_MS] = [40, 2];

export class LastCall {
    #marginMs = LEAST_MARGIN_MS;
    #timer = 0;
    /** @type {number | undefined} the turn in which the last call sent a move */
    #sentIn;
    #send;

    /** @param {() => boolean} send returns false if the turn already has its move */
    constructor(send) {
        this.#send = send;
    }

    /** @param {number} turn which has just begun @param {number} turnMs */
    schedule(turn, turnMs) {
        // A slow line needs more time, or every other turn would be lost.
        const wasLate = turn > (this.#sentIn ?? Infinity) + 1;
        const wanted = this.#marginMs + (wasLate ? WIDER_MS : -NARROWER_MS);
        this.#marginMs = Math.min(Math.max(wanted, LEAST_MARGIN_MS), turnMs);
        this.cancel();
        this.#timer = window.setTimeout(() => {
            if (this.#send()) this.#sentIn = turn;
        }, turnMs - this.#marginMs);
    }

    cancel() {
        clearTimeout(this.#timer);
        this.#sentIn = undefined;
    }
}
