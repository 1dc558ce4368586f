// Draws the characters: trails, discs, names, those at an exit, and in a quest life and blows.

import { FLASH_MS } from "./flashes.js";

/** @import { Character } from "./character.js" */
/** @import { Camera } from "./camera.js" */

const FONT = 'ui-monospace, "DejaVu Sans Mono", Menlo, Consolas, monospace';
const MOST_TRAILS = 100;
const MOST_NAMES = 12;
const MOST_BARS = 6;
/** An orc's outline, in radii. */
const HORNS = [
    [-1, -1.15],
    [-0.45, -0.7],
    [0.45, -0.7],
    [1, -1.15],
    [1, 0.4],
    [0, 1.05],
    [-1, 0.4],
];

/** @param {Camera} camera */
export const discRadius = (camera) => Math.max(4, camera.scale * 0.46);

/**
 * The middle of a label over a tile, or under it at the top of the board.
 * @param {Camera} camera
 * @param {import("./protocol.js").Point} pixel
 * @param {number} width
 * @param {number} height
 */
function labelPlace(camera, pixel, width, height) {
    const lift = discRadius(camera) + height * 0.65;
    return {
        x: Math.max(width / 2, Math.min(camera.width - width / 2, pixel.x)),
        y: pixel.y > lift + height / 2 ? pixel.y - lift : pixel.y + lift,
    };
}

/**
 * Text that can be read over anything.
 * @param {CanvasRenderingContext2D} pen in pixels
 * @param {string} text
 * @param {import("./protocol.js").Point} middle
 * @param {number} size
 * @param {string} colour
 */
export function outlinedText(pen, text, { x, y }, size, colour) {
    pen.font = `bold ${size}px ${FONT}`;
    pen.lineWidth = size / 4;
    pen.strokeStyle = "#08080d";
    pen.fillStyle = colour;
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
}

/** @param {CanvasRenderingContext2D} pen in tiles @param {Character[]} characters */
export function drawTrails(pen, characters) {
    for (const { trail, at, colour } of characters.slice(0, MOST_TRAILS)) {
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
 * @param {Character[]} characters the first is on top
 * @param {Character} [focused]
 */
export function drawDiscs(pen, camera, characters, focused) {
    const radius = discRadius(camera);
    pen.lineWidth = Math.max(1.5, radius / 7);
    pen.strokeStyle = "#08080d";
    for (const character of [...characters].reverse()) {
        if (!character.at) continue;
        const { x, y } = camera.toPixel(character.at);
        pen.beginPath();
        if (character.kind === "orc")
            for (const [across, down] of HORNS) pen.lineTo(x + across * radius, y + down * radius);
        else pen.arc(x, y, radius, 0, 2 * Math.PI);
        pen.closePath();
        pen.fillStyle =
            character.life === 0 ? "#55556a" : character === focused ? "#fff" : character.colour;
        pen.fill();
        pen.stroke();
        if (radius < 7) continue;
        const size = Math.round(radius * (character.initials.length > 2 ? 0.85 : 1.1));
        pen.font = `bold ${size}px ${FONT}`;
        pen.fillStyle = "#0b0b12";
        pen.fillText(character.initials, x, y + radius * 0.06);
    }
}

/**
 * Says how many have gone through each exit, above it.
 * @param {CanvasRenderingContext2D} pen in pixels
 * @param {Camera} camera
 * @param {{x: number, y: number, count: number}[]} exits
 */
export function drawFinishers(pen, camera, exits) {
    const size = Math.round(Math.max(13, Math.min(26, camera.scale * 0.6)));
    const height = size * 1.4;
    pen.font = `bold ${size}px ${FONT}`;
    for (const exit of exits) {
        const text = `✓ ${exit.count}`;
        const width = pen.measureText(text).width + size;
        const pixel = camera.toPixel(exit);
        if (pixel.x < 0 || pixel.x > camera.width || pixel.y < 0) continue;
        const { x, y } = labelPlace(camera, pixel, width, height);
        pen.fillStyle = "#d6fff5";
        pen.beginPath();
        pen.roundRect(x - width / 2, y - height / 2, width, height, height / 2);
        pen.fill();
        pen.fillStyle = "#0b0b12";
        pen.fillText(text, x, y + 1);
    }
}

/**
 * Those who share a tile have their bars one under another.
 * @param {CanvasRenderingContext2D} pen in pixels
 * @param {Camera} camera
 * @param {Character[]} characters
 */
export function drawLife(pen, camera, characters) {
    const radius = discRadius(camera);
    const [width, height] = [Math.max(14, radius * 2), Math.max(3, radius / 4)];
    /** @type {Map<string, number>} */
    const stacked = new Map();
    for (const { at, goal, life, fullLife, colour } of characters) {
        if (!at || !life) continue;
        const tile = `${goal?.x},${goal?.y}`;
        const above = stacked.get(tile) ?? 0;
        if (above === MOST_BARS) continue;
        stacked.set(tile, above + 1);
        const { x, y } = camera.toPixel(at);
        const top = y + radius + 3 + above * (height + 2);
        pen.fillStyle = "#33334a";
        pen.fillRect(x - width / 2, top, width, height);
        pen.fillStyle = colour;
        pen.fillRect(x - width / 2, top, (width * life) / fullLife, height);
    }
}

/**
 * @param {CanvasRenderingContext2D} pen in pixels
 * @param {Camera} camera
 * @param {import("./flashes.js").Flash[]} flashes
 */
export function drawFlashes(pen, camera, flashes) {
    const size = Math.round(Math.max(13, Math.min(24, camera.scale * 0.5)));
    for (const flash of flashes.filter(({ age }) => age >= 0)) {
        const part = flash.age / FLASH_MS;
        const { x, y } = camera.toPixel(flash);
        const risen = y - discRadius(camera) - part * size * 4;
        pen.globalAlpha = 1 - part * part;
        outlinedText(pen, flash.text, { x, y: risen }, size, flash.colour);
    }
    pen.globalAlpha = 1;
}

/**
 * Names the first characters, where that hides no other name.
 * @param {CanvasRenderingContext2D} pen in pixels
 * @param {Camera} camera
 * @param {Character[]} characters
 */
export function drawNames(pen, camera, characters) {
    const size = Math.round(Math.max(11, Math.min(17, camera.scale * 0.5)));
    const height = size * 1.5;
    /** @type {{x: number, y: number, width: number}[]} */
    const placed = [];
    pen.font = `bold ${size}px ${FONT}`;
    for (const { at, name, colour } of characters) {
        if (!at || placed.length === MOST_NAMES) break;
        const width = pen.measureText(name).width + size;
        const { x, y } = labelPlace(camera, camera.toPixel(at), width, height);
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
