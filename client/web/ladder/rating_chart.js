// A player's rating over a season, in the band of its uncertainty.

import { element, shape, timeText } from "../dom.js";
import { intervalOf } from "./ratings.js";

/** @import { Events } from "../protocol.js" */

const MOST_STEPS = 6;

/** Round numbers that enclose a range, from the top down. @param {number[]} values */
function ticksAround(values) {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const step = [1, 2, 5, 10, 20, 50, 100].find((n) => (most - least) / n < MOST_STEPS) ?? 500;
    const [bottom, top] = [Math.floor(least / step), Math.ceil(most / step)];
    return Array.from({ length: top - bottom + 1 }, (_, i) => (top - i) * step);
}

/**
 * The matches are evenly spaced, or a bot's nights off would take up most of the width.
 * @param {Events["record"]["history"]} history not empty
 */
export function ratingChart(history) {
    const points = history.length > 1 ? history : [history[0], history[0]];
    const ticks = ticksAround(points.flatMap(intervalOf));
    const [top, width] = [ticks[0], points.length - 1];
    /** @param {(point: typeof history[0]) => number} valueOf */
    const path = (valueOf) => points.map((point, x) => `${x},${top - valueOf(point)}`);
    const [low, high] = [0, 1].map((end) => path((point) => intervalOf(point)[end]));
    const plot = shape(
        "svg",
        {
            viewBox: `0 0 ${width} ${top - ticks[ticks.length - 1]}`,
            preserveAspectRatio: "none",
            role: "img",
            "aria-label": "The rating over time",
        },
        ...ticks.map((tick) => shape("path", { class: "tick", d: `M0,${top - tick}H${width}` })),
        shape("polygon", { class: "band", points: [...low, ...high.reverse()].join(" ") }),
        shape("polyline", { class: "mu", points: path(({ mu }) => mu).join(" ") }),
        shape("polyline", { class: "low", points: low.join(" ") }),
    );
    return element(
        "figure",
        "rating-chart",
        element("div", "scale dim", ...ticks.map((tick) => element("span", {}, tick))),
        plot,
        element(
            "figcaption",
            "dim",
            element("span", {}, timeText(points[0].ended)),
            element("span", {}, timeText(points[width].ended)),
        ),
    );
}
