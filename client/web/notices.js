// What the whole room must not miss, large and over the board: a pause, and announcements.

import { element, setText } from "./dom.js";

const ANNOUNCEMENT_MS = 10000;

export class Notices {
    pause = element("p", { className: "pause", hidden: true }, "Paused");
    announcement = element("p", { className: "announcement", title: "Click to dismiss" });
    #timer = 0;

    constructor() {
        this.announcement.onclick = () => this.#announce("");
    }

    /** @param {import("./protocol.js").Message} event @param {boolean} isPaused */
    hear(event, isPaused) {
        if (this.pause.hidden === isPaused) this.pause.hidden = !isPaused;
        if (event.type === "notice" && event.paused === undefined) this.#announce(event.text);
    }

    stop() {
        clearTimeout(this.#timer);
    }

    /** @param {string} text */
    #announce(text) {
        this.stop();
        setText(this.announcement, text);
        if (text) this.#timer = window.setTimeout(() => this.#announce(""), ANNOUNCEMENT_MS);
    }
}
