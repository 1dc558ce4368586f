// What the events so far say of a round of embers: which burn, how near, and what became of them.

import { WALL } from "./grid.js";

/** @import { Flashes } from "./flashes.js" */
/** @import { Events, Point, Take, ToldEmber } from "./protocol.js" */
/**
 * @typedef {object} Ember
 * @property {number} id
 * @property {number} size
 * @property {number} worth
 * @property {number} glow the part of its life that is left, from 1 down to 0
 * @property {number} [distance] from the player whom we follow
 * @property {"warmer" | "colder" | "same"} [trend] after that player's last step
 * @property {Point} [at] once it has been seen
 * @property {boolean} isInSight
 */

const MOST_TAKES = 200;
const NEWS_TURNS = 6;
const [GAIN, LOSS] = ["#ffd700", "#c9d6e2"];

/** @param {number | undefined} before @param {number | undefined} now @returns {Ember["trend"]} */
function trendOf(before, now) {
    if (before === undefined || now === undefined) return undefined;
    return now < before ? "warmer" : now > before ? "colder" : "same";
}

/** @param {Partial<Point>} told @returns {Point | undefined} */
const placeOf = ({ x, y }) => (x === undefined || y === undefined ? undefined : { x, y });

/**
 * The tiles at a distance, as the server rounds it, but for known walls.
 * @param {import("./grid.js").Grid} grid @param {Point} from @param {number} distance
 */
export function ringOf(grid, from, distance) {
    /** @type {Point[]} */
    const ring = [];
    for (let down = -distance; down <= distance; down++) {
        let across = Math.ceil(Math.sqrt(distance ** 2 - down ** 2));
        for (; across ** 2 + down ** 2 < (distance + 1) ** 2; across++)
            for (const x of new Set([from.x - across, from.x + across]))
                ring.push({ x, y: from.y + down });
    }
    return ring.filter(({ x, y }) => grid.has(x, y) && grid.at(x, y) !== WALL);
}

export class Hearth {
    turn = 0;
    /** A watcher who may see only the standings never is. */
    isTold = false;
    /** @type {Ember[]} the oldest first */
    embers = [];
    /** @type {Take[]} the latest last; only watchers are told */
    takes = [];
    /** @type {Point | undefined} where the distances were measured */
    from;
    /** @type {number | undefined} */
    #chosenId;
    /** @type {number | undefined} a player's own, as of its last view */
    #score;
    /** @type {{text: string, turn: number} | undefined} */
    #news;
    #life;
    #flashes;

    /** @param {number} life an ember's, in turns @param {Flashes} flashes */
    constructor(life, flashes) {
        this.#life = life;
        this.#flashes = flashes;
    }

    /** The ember that was chosen, or else the nearest. */
    get target() {
        const measured = this.embers.filter(({ distance }) => distance !== undefined);
        measured.sort((a, b) => (a.distance ?? 0) - (b.distance ?? 0) || b.worth - a.worth);
        return measured.find(({ id }) => id === this.#chosenId) ?? measured.at(0);
    }

    /** What has just happened to the player, if anything. */
    get news() {
        return this.#news && this.turn < this.#news.turn + NEWS_TURNS ? this.#news.text : undefined;
    }

    /** Choosing it again goes back to the nearest. @param {number} id */
    choose(id) {
        this.#chosenId = id === this.#chosenId ? undefined : id;
    }

    /** @param {Events["view"]} view */
    hearView(view) {
        const told = view.embers ?? [];
        const gain = view.score - (this.#score ?? view.score);
        const stillBurns = (/** @type {Ember} */ { worth, size }) =>
            worth > size * (view.turn - this.turn);
        const isMissing = this.embers.some(
            (ember) => stillBurns(ember) && !told.some(({ id }) => id === ember.id),
        );
        this.#score = view.score;
        this.#read(view.turn, told, view);
        if (gain) this.#report(`You took an ember: +${gain}`, view, `+${gain}`, GAIN);
        else if (isMissing) this.#report("Too late: a rival took it", view, "gone", LOSS);
    }

    /** @param {Events["taken"]} taken */
    hearTaken({ ember, by, ...at }) {
        this.embers = this.embers.filter(({ id }) => id !== ember);
        this.#report(`${by} took that ember`, at, "taken", LOSS);
    }

    /** @param {Events["frame"]} frame @param {Point | undefined} followed */
    hearFrame({ turn, embers, takes = [], more }, followed) {
        this.takes = [...this.takes, ...takes].slice(-MOST_TAKES);
        for (const take of takes) {
            const at = placeOf(take);
            // The first frame also tells of what happened long ago.
            if (at && turn - take.turn < NEWS_TURNS) this.#flashes.add(at, `+${take.worth}`, GAIN);
        }
        // The followed player may be in any part, so only the last knows whether it has moved.
        if (embers && !more) this.#read(turn, embers, followed);
        this.turn = turn;
    }

    /** @param {number} turn @param {ToldEmber[]} told @param {Point | undefined} from */
    #read(turn, told, from) {
        const hasMoved = from?.x !== this.from?.x || from?.y !== this.from?.y;
        this.turn = turn;
        this.isTold = true;
        this.from = from && { x: from.x, y: from.y };
        this.embers = told.map(({ id, size, worth, distance, ...rest }) => {
            const before = this.embers.find((ember) => ember.id === id);
            const at = placeOf(rest);
            return {
                id,
                size,
                worth,
                distance,
                glow: worth / size / this.#life,
                trend: hasMoved ? trendOf(before?.distance, distance) : before?.trend,
                at: at ?? before?.at,
                isInSight: Boolean(at),
            };
        });
    }

    /** @param {string} text @param {Point} at @param {string} flash @param {string} colour */
    #report(text, at, flash, colour) {
        this.#news = { text, turn: this.turn };
        this.#flashes.add(at, flash, colour);
    }
}
