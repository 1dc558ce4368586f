// Draws the players: trails, discs and names.

/** @import { Figure } from "./figure.js" */
/** @import { Camera } from "./camera.js" */

const FONT = 'ui-monospace, "DejaVu Sans Mono", Menlo, Consolas, monospace';
const MOST_TRAILS = 100;
const MOST_NAMES = 12;

/** @param {Camera} camera */
export const tokenRadius = (camera) => Math.max(4, camera.scale * 0.46);

/** @param {CanvasRenderingContext2D} pen in tiles @param {Figure[]} figures */
export function drawTrails(pen, figures) {
    for (const { trail, at, colour } of figures.slice(0, MOST_TRAILS)) {
        pen.strokeStyle = colour;
        trail.forEach((from, i) => {
            const to = trail[i + 1] ?? at;
            const freshness = (i + 1) / trail.length;
            pen.globalAlpha = 0.6 * freshness;
            pen.lineWidth = 0.05 + 0.17 * freshness;
            pen.beginPath();
            pen.moveTo(from.x, from.y);
            pen.lineTo(to.x, to.y);
            pen.stroke();
        });
    }
    pen.globalAlpha = 1;
}

/**
 * @param {CanvasRenderingContext2D} pen in pixels
 * @param {Camera} camera
 * @param {Figure[]} figures the first is on top
 * @param {Figure} [focused]
 */
export function drawTokens(pen, camera, figures, focused) {
    const radius = tokenRadius(camera);
    pen.lineWidth = Math.max(1.5, radius / 7);
    pen.strokeStyle = "#08080d";
    for (const figure of [...figures].reverse()) {
        if (!figure.at) continue;
        const { x, y } = camera.toPixel(figure.at);
        pen.beginPath();
        pen.arc(x, y, radius, 0, 2 * Math.PI);
        pen.fillStyle = figure === focused ? "#ffffff" : figure.colour;
        pen.fill();
        pen.stroke();
        if (radius < 7) continue;
        pen.font = `bold ${Math.round(radius * (figure.initials.length > 2 ? 0.85 : 1.1))}px ${FONT}`;
        pen.fillStyle = "#0b0b12";
        pen.fillText(figure.initials, x, y + radius * 0.06);
    }
}

/**
 * Names the first figures, where that hides no other name.
 * @param {CanvasRenderingContext2D} pen in pixels
 * @param {Camera} camera
 * @param {Figure[]} figures
 */
export function drawNames(pen, camera, figures) {
    const size = Math.round(Math.max(11, Math.min(17, camera.scale * 0.5)));
    const height = size * 1.5;
    /** @type {{x: number, y: number, width: number}[]} */
    const placed = [];
    pen.font = `bold ${size}px ${FONT}`;
    for (const { at, name, colour } of figures) {
        if (!at || placed.length === MOST_NAMES) break;
        const width = pen.measureText(name).width + size;
        const pixel = camera.toPixel(at);
        const lift = tokenRadius(camera) + height * 0.65;
        const x = Math.max(width / 2, Math.min(camera.width - width / 2, pixel.x));
        const y = pixel.y > lift + height / 2 ? pixel.y - lift : pixel.y + lift;
        if (
            placed.some(
                (other) =>
                    Math.abs(other.x - x) < (other.width + width) / 2 &&
                    Math.abs(other.y - y) < height,
            )
        )
            continue;
        placed.push({ x, y, width });
        pen.fillStyle = "#08080dd9";
        pen.beginPath();
        pen.roundRect(x - width / 2, y - height / 2, width, height, height / 2);
        pen.fill();
        pen.fillStyle = colour;
        pen.fillText(name, x, y + 1);
    }
}
