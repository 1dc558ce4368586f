// The view for a wall: the whole maze, how to join, and no controls.

import { recall } from "./address.js";
import { element, fill } from "./dom.js";
import { showWaysIn, way } from "./joining.js";
import { Link } from "./link.js";
import { listRooms } from "./lobby.js";
import { Stage } from "./stage.js";

const CHOOSE_MS = 2000;

/** @type {import("./protocol.js").Screen} */
export function showProjector(address) {
    const token = address.get("projector");
    const fixedRoom = address.get("room") || undefined;
    const stage = new Stage();
    const ways = element("div", "ways");
    /** @type {string | undefined} */
    let watched;

    /** The busiest room, but a round that people are playing is shown to its end. */
    async function chooseRoom() {
        const rooms = (await listRooms(link)) ?? [];
        const current = rooms.find((room) => room.name === watched);
        const isGripping = current?.state === "playing" && current.players > 0;
        return current && (isGripping || current.players === rooms[0].players)
            ? watched
            : rooms[0]?.name;
    }

    async function watch() {
        const room = fixedRoom ?? (await chooseRoom());
        if (!room || room === watched) return;
        const reply = await link.ask("watch", { room, token, code: recall("code") });
        if (reply.type === "error") return stage.status(reply.message);
        watched = room;
        showWaysIn(ways, room);
    }

    const link = new Link({
        open() {
            watched = undefined;
            watch();
        },
        event: (event) => stage.apply(event),
    });
    link.every(CHOOSE_MS, watch);
    fill(
        stage.controls,
        way("Join in a browser", location.host + location.pathname.replace(/\/$/, "")),
        ways,
    );
    return () => {
        link.close();
        stage.stop();
    };
}
