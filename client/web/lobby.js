// The first screen: the rooms, and the other ways in.

import { addressOf, recall, remember } from "./address.js";
import { Connection } from "./connection.js";
import { anchor, count, element, fill, form } from "./dom.js";
import { showWaysIn } from "./join_commands.js";
import { MODES } from "./modes.js";
import { newRoomForm } from "./new_room.js";
import { showPage } from "./page_layout.js";
import { showStarters, startersCard } from "./starters.js";

/** @import { Room, Screen } from "./protocol.js" */

const REFRESH_MS = 2000;

/** Every room, the busiest first. @param {Connection} connection */
export async function listRooms(connection) {
    /** @type {Room[]} */
    const rooms = [];
    for (let offset = 0; ;) {
        const reply = await connection.ask("rooms", { offset, code: recall("code") });
        if (reply.type !== "rooms") return undefined;
        rooms.push(...reply.rooms);
        if (!reply.next) return rooms.sort((a, b) => b.players - a.players);
        offset = reply.next;
    }
}

/** @param {Room} room */
function roomCard(room) {
    const facts = [
        room.mode,
        `${room.clock} clock`,
        room.round && `round ${room.round}`,
        room.private && "private",
    ];
    return element(
        "article",
        "card room",
        element("h3", {}, room.name, element("span", `state ${room.state}`, room.state)),
        element("p", "dim", facts.filter(Boolean).join(" · ")),
        element("p", "about", MODES[room.mode]),
        element("p", {}, `${count(room.players, "player")}, ${room.watchers} watching`),
        element(
            "p",
            "actions",
            anchor("Play", addressOf({ play: room.name }), "button primary"),
            anchor("Watch", addressOf({ watch: room.name }), "button"),
            anchor("Scores", addressOf({ scores: room.name }), "button"),
        ),
    );
}

/** @type {Screen} */
export function showLobby() {
    const cards = element("div", "cards");
    const ways = element("div");
    const starters = element("div");
    const code = element("input", { placeholder: "Private room code", ariaLabel: "Room code" });
    let shown = "";

    async function refresh() {
        const rooms = await listRooms(connection);
        if (!rooms || JSON.stringify(rooms) === shown) return rooms;
        shown = JSON.stringify(rooms);
        const focused = cards.querySelector(":focus")?.getAttribute("href");
        fill(cards, ...rooms.map(roomCard), !rooms.length && "No room is open to all.");
        [...cards.querySelectorAll("a")].find((each) => each.hash === focused)?.focus();
        return rooms;
    }

    async function open() {
        const rooms = (await refresh()) ?? [];
        const room = rooms.find(({ name }) => name === "main") ?? rooms.at(0);
        showWaysIn(ways, room?.name ?? "main", { code: room?.private });
        showStarters(starters, room?.name ?? "main", { code: room?.private });
    }

    function unlock() {
        remember("code", code.value.trim());
        refresh();
    }

    showPage(
        element("h1", "hero", "One maze. ", element("em", {}, "One torch each.")),
        element("p", "dim", "People and bots explore it together. Pick a room and walk in."),
        element("h2", {}, "Rooms"),
        cards,
        form(unlock, "actions", code, element("button", {}, "Unlock")),
        element("h2", {}, "A room of your own"),
        element("div", "cards", newRoomForm((fields) => connection.ask("create", fields))),
        element("h2", {}, "Other ways in"),
        element(
            "div",
            "cards",
            element("section", "card", element("h3", {}, "From a terminal"), ways),
            startersCard(starters),
        ),
    );
    const connection = new Connection({ open });
    connection.every(REFRESH_MS, refresh);
    return () => connection.close();
}
