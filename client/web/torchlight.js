// The light of the torches, as a picture with a pixel to a tile that is stretched over the board.

/** @import { Point } from "./protocol.js" */

/** How far the glow reaches beyond what a torch shows. */
const SPILL = 2.6;

export class Torchlight {
    #picture = document.createElement("canvas");
    #window = { left: 0, top: 0, width: 1, height: 1 };

    /**
     * @param {import("./grid.js").Grid} grid
     * @param {{left: number, top: number, width: number, height: number}} window
     * @param {Point[]} torches @param {number} radius
     */
    prepare(grid, window, torches, radius) {
        const { left, top, width, height } = (this.#window = window);
        const light = new Float32Array(width * height);
        const reach = radius + SPILL;
        for (const torch of torches) {
            const start = { x: Math.round(torch.x), y: Math.round(torch.y) };
            // It flows along passages and onto their walls, and so never shines through one.
            for (const open of grid.around(start, Math.ceil(reach))) {
                for (let i = 0; i < 9; i++) {
                    const [x, y] = [open.x + (i % 3) - 1, open.y + Math.floor(i / 3) - 1];
                    if (x < left || y < top || x >= left + width || y >= top + height) continue;
                    const far = Math.hypot(x - torch.x, y - torch.y) / reach;
                    const index = (y - top) * width + x - left;
                    light[index] = Math.max(light[index], 1.25 * (1 - far));
                }
            }
        }
        const image = new ImageData(width, height);
        light.forEach((level, i) => {
            if (level)
                image.data.set([255, 110 + 95 * level, 50 + 60 * level ** 2, 290 * level], i * 4);
        });
        Object.assign(this.#picture, { width, height });
        this.#picture.getContext("2d")?.putImageData(image, 0, 0);
    }

    /** @param {CanvasRenderingContext2D} pen in tiles @param {number} strength */
    draw(pen, strength) {
        pen.globalAlpha = strength;
        pen.drawImage(this.#picture, this.#window.left - 0.5, this.#window.top - 0.5);
        pen.globalAlpha = 1;
    }
}
