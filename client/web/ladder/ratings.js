// How ratings, and the links between a ladder's pages, are written.

import { addressOf } from "../address.js";
import { anchor, element } from "../dom.js";

/** @import { Rating, Season, Skill } from "../protocol.js" */

/** @typedef {{room: string, season?: number}} Place without a season, the present one */

const SIGMAS = 3;

/** Its low end is the rating. @param {Skill} skill */
export const intervalOf = ({ mu, sigma }) => [mu - SIGMAS * sigma, mu + SIGMAS * sigma];

/** @param {number} number */
export const oneDecimal = (number) => number.toFixed(1).replace(/^-(0\.0)$/, "$1");

/** @param {Skill} skill */
export const skillText = ({ mu, sigma }) => `${oneDecimal(mu)} ± ${oneDecimal(SIGMAS * sigma)}`;

/** @param {Rating | import("../protocol.js").Rival} record */
export const recordText = ({ wins, draws, losses }) => `${wins}–${draws}–${losses}`;

/** @param {import("../protocol.js").Rated} player */
export const ratingBefore = ({ mu_before, sigma_before }) =>
    intervalOf({ mu: mu_before, sigma: sigma_before })[0];

/** What a match did to a rating. @param {import("../protocol.js").Rated} player */
export function changeText(player) {
    const [rating] = intervalOf(player);
    if (rating === ratingBefore(player)) return oneDecimal(rating);
    const change = oneDecimal(rating - ratingBefore(player));
    return `${oneDecimal(rating)} (${change.startsWith("-") ? "" : "+"}${change})`;
}

/** @param {Rating} row */
export const landmarkTag = ({ landmark }) =>
    landmark &&
    element("span", { className: "tag", title: "A built-in bot with a fixed rating" }, "landmark");

/** @param {string} name @param {Place} place */
export const playerLink = (name, { room, season }) =>
    anchor(name, addressOf({ player: name, room, season }));

/** @param {URLSearchParams} address @param {string} field that names the room @returns {Place} */
export const placeOf = (address, field) => ({
    room: address.get(field) || "ladder",
    season: Number(address.get("season")) || undefined,
});

/** @param {Season} reply @param {Record<string, string>} screen its address, but for the season */
export function seasonLine({ season, seasons, began, ended }, screen) {
    const day = (/** @type {string} */ time) =>
        new Date(time).toLocaleDateString([], { dateStyle: "medium" });
    const others = Array.from({ length: seasons }, (_, i) => i + 1).filter((n) => n !== season);
    return [
        `Season ${season}, ${ended ? `${day(began)} to ${day(ended)}` : `since ${day(began)}`}.`,
        ...others.flatMap((n) => [
            " ",
            anchor(`Season ${n}`, addressOf({ ...screen, season: n < seasons ? n : undefined })),
        ]),
    ];
}
