// Draws what the followed player has marked: colours, walls and labels.

import { outlinedText } from "./draw_characters.js";

/** @import { Camera } from "./camera.js" */
/** @import { Marks } from "./marks.js" */

/** @type {Record<string, string>} */
const COLOURS = {
    red: "#b8323c",
    orange: "#b86a1e",
    yellow: "#a89a1c",
    green: "#24874a",
    cyan: "#1c8c9c",
    blue: "#2c55c4",
    purple: "#7c40b8",
    white: "#c4c4d0",
    grey: "#5c5c68",
    black: "#000000",
};
const WALL_COLOUR = "#ff5c8a";
/** @type {Record<string, number[]>} from one corner of a tile to another */
const SIDES = {
    n: [-0.5, -0.5, 0.5, -0.5],
    e: [0.5, -0.5, 0.5, 0.5],
    s: [-0.5, 0.5, 0.5, 0.5],
    w: [-0.5, -0.5, -0.5, 0.5],
};
const SMALLEST_TEXT = 8;
const LETTER_WIDTH = 0.6;

/** @param {CanvasRenderingContext2D} pen in tiles @param {Marks} marks */
export function drawMarkedTiles(pen, marks) {
    const walls = new Path2D();
    pen.lineWidth = 0.05;
    pen.strokeStyle = COLOURS.grey;
    for (const { x, y, color, walls: sides = "" } of marks.all()) {
        if (color) {
            pen.fillStyle = COLOURS[color];
            pen.fillRect(x - 0.4, y - 0.4, 0.8, 0.8);
        }
        // It would be lost in the dark.
        if (color === "black") pen.strokeRect(x - 0.4, y - 0.4, 0.8, 0.8);
        for (const side of sides) {
            const [fromX, fromY, toX, toY] = SIDES[side];
            walls.moveTo(x + fromX, y + fromY);
            walls.lineTo(x + toX, y + toY);
        }
    }
    pen.lineWidth = 0.16;
    pen.strokeStyle = WALL_COLOUR;
    pen.stroke(walls);
}

/**
 * A label spreads over its neighbours if they have none, and is left out where it cannot be read.
 * @param {CanvasRenderingContext2D} pen in pixels @param {Camera} camera @param {Marks} marks
 */
export function drawLabels(pen, camera, marks) {
    for (const mark of marks.all()) {
        const { x, y, text } = mark;
        if (!text || !camera.shows(mark)) continue;
        const gap = [1, 2].find((d) => marks.at(x - d, y)?.text || marks.at(x + d, y)?.text) ?? 3;
        const fitting = (gap * camera.scale) / LETTER_WIDTH / [...text].length;
        const size = Math.floor(Math.min(fitting, Math.max(camera.scale * 0.5, SMALLEST_TEXT + 2)));
        if (size >= SMALLEST_TEXT) outlinedText(pen, text, camera.toPixel(mark), size, "#ffffff");
    }
}
