// Which of a ladder's recent matches is most worth showing next.

import { ratingBefore } from "./ratings.js";

/** @import { RatedMatch } from "../protocol.js" */

const REMEMBERED = 20;
/** Each is the weight of a measure from 0 to 1, but samePlayer, which is that of one appearance. */
const WEIGHTS = { sameMatch: -32, samePair: -8, samePlayer: -0.4, strength: 2, closeness: 1 };
/** A player is fresh again after this many other matches. */
const PLAYER_REST = 3;

/** The weaker one decides, since a rout is dull. @param {RatedMatch} match */
const levelOf = ({ players }) => Math.min(...players.map(ratingBefore));

/** @param {RatedMatch} match */
function closenessOf({ players }) {
    const scores = players.map(({ score }) => score);
    return Math.min(...scores) / (Math.max(...scores) || 1);
}

/** @param {RatedMatch} a @param {RatedMatch} b */
const playersInCommon = (a, b) =>
    a.players.filter(({ name }) => b.players.some((other) => other.name === name)).length;

export class Highlights {
    /** @type {RatedMatch[]} the latest last */
    #shown = [];

    /** It then counts as shown. @param {RatedMatch[]} matches the newest first */
    choose(matches) {
        const whole = matches.filter(({ players }) => !players.some((each) => each.forfeited));
        if (!whole.length) return undefined;
        const levels = whole.map(levelOf);
        const [least, most] = [Math.min(...levels), Math.max(...levels)];
        const merits = whole.map(
            (match, i) =>
                (WEIGHTS.strength * (levels[i] - least)) / (most - least || 1) +
                WEIGHTS.closeness * closenessOf(match) +
                this.#stalenessOf(match),
        );
        const best = whole[merits.indexOf(Math.max(...merits))];
        this.#shown = [...this.#shown, best].slice(-REMEMBERED);
        return best;
    }

    /** What was shown longest ago is the least stale. @param {RatedMatch} match */
    #stalenessOf(match) {
        /** @param {(shown: RatedMatch) => boolean} isLike */
        const recency = (isLike) => {
            const age = [...this.#shown].reverse().findIndex(isLike);
            return age < 0 ? 0 : 1 / (1 + age);
        };
        const lately = this.#shown.slice(-PLAYER_REST);
        return (
            WEIGHTS.sameMatch * recency((shown) => shown.match === match.match) +
            WEIGHTS.samePair * recency((shown) => playersInCommon(shown, match) === 2) +
            WEIGHTS.samePlayer * lately.filter((shown) => playersInCommon(shown, match)).length
        );
    }
}
