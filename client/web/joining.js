// The lines to type to join this server.

import { element, fill } from "./dom.js";

/** @returns {Promise<number | undefined>} */
async function gamePort() {
    try {
        return (await (await fetch("api/server")).json()).port;
    } catch {
        return undefined; // the link is down too, and this is asked again when it is back
    }
}

/** @param {string} how @param {string} line @param {string} [then] */
export function way(how, line, then) {
    return element(
        "div",
        "way",
        element("span", "dim", how),
        element("code", {}, line),
        then && element("span", "dim", "then type ", element("b", {}, then)),
    );
}

/** @param {HTMLElement} parent @param {string} room */
export async function showWaysIn(parent, room) {
    const port = await gamePort();
    if (!port) return;
    const isMain = room === "main";
    const bareHost = location.hostname.replace(/^\[|\]$/g, "");
    const bot = `python3 bot.py ${location.hostname}:${port} NAME`;
    fill(
        parent,
        way("By netcat", `nc ${bareHost} ${port}`, isMain ? "join NAME" : `join NAME ${room}`),
        way("By bot", isMain ? bot : `MAZE_ROOM=${room} ${bot}`),
    );
}
