// A bot for mazed. It finishes mazes as it stands: change choose() to do it in fewer steps.
//
//     node bot.js HOST[:PORT] NAME [TOKEN]    plays on a server, in the room MAZE_ROOM if set
//     maze run --maze gen -- node bot.js      plays alone, over standard input and output
//
// Print your own notes with console.error(): under maze run, standard output is for moves.
"use strict";

const net = require("node:net");
const readline = require("node:readline");

/** @type {Record<string, [number, number]>} x runs right, and y down. */
const STEPS = { n: [0, -1], e: [1, 0], s: [0, 1], w: [-1, 0] };

// What is known of this round's maze, by place(x, y).
/** @type {Map<string, string>} "#" wall, " " floor, "T" treasure, "E" exit. */
const tiles = new Map();
/** @type {Map<string, number>} */
const visits = new Map();

/** @type {(x: number, y: number) => string} */
const place = (x, y) => `${x},${y}`;

/**
 * The next move: "n", "e", "s" or "w". This one takes the least trodden way.
 * @param {{x: number, y: number, left: number}} view Where you stand, and the treasures to find.
 * @returns {string}
 */
function choose(view) {
    let best = "stay";
    let fewest = Infinity;
    for (const [way, [dx, dy]] of Object.entries(STEPS)) {
        const next = place(view.x + dx, view.y + dy);
        const count = visits.get(next) ?? 0;
        if (tiles.get(next) !== "#" && count < fewest) {
            best = way;
            fewest = count;
        }
    }
    return best;
}

/** @type {(left: number, top: number, rows: string[]) => void} */
function remember(left, top, rows) {
    rows.forEach((row, y) => [...row].forEach((tile, x) => {
        if (tile !== "?") tiles.set(place(left + x, top + y), tile === "." ? " " : tile);
    }));
}

/** @type {(message: string) => never} */
function giveUp(message) {
    console.error(message);
    process.exit(1);
}

/**
 * @param {NodeJS.ReadableStream} events
 * @param {NodeJS.WritableStream} requests
 * @param {string} [name]
 * @param {string} [token]
 */
function play(events, requests, name, token) {
    /** @param {object} request */
    const send = (request) => requests.write(JSON.stringify(request) + "\n");

    send({ type: "join", name, token, room: process.env.MAZE_ROOM });
    let key = "";
    readline.createInterface({ input: events }).on("line", (line) => {
        if (!line.startsWith("{")) {
            giveUp("That is not the game's port (usually 4000). Is it the web page's?");
        }
        const event = JSON.parse(line);
        if (event.type === "round" && event.key !== key) {
            key = event.key;
            tiles.clear();
            visits.clear();
        } else if (event.type === "map") {
            remember(event.x, event.y, event.rows);
        } else if (event.type === "taken") {
            remember(event.x, event.y, [" "]);
        } else if (event.type === "view") {
            const radius = Math.floor(event.rows.length / 2);
            const here = place(event.x, event.y);
            remember(event.x - radius, event.y - radius, event.rows);
            visits.set(here, (visits.get(here) ?? 0) + 1);
            send({ type: "move", dir: choose(event), round: event.round });
        } else if (event.type === "result" && event.you) {
            const { rank, score, steps } = event.you;
            console.error(`rank ${rank}, score ${score}, steps ${steps}`);
        } else if (event.type === "error" && !["no_round", "stale_round"].includes(event.code)) {
            giveUp(event.message);
        } else if (event.type === "bye") {
            console.error(event.message);
        }
    });
}

const [server, name, token] = process.argv.slice(2);
if (server) {
    const address = new URL(`tcp://${server}`);
    const host = address.hostname.replace(/[[\]]/g, "");
    const connection = net.connect({ host, port: Number(address.port || 4000), noDelay: true });
    connection.on("error", (error) => giveUp(`Cannot reach ${server}: ${error.message}`));
    play(connection, connection, name, token);
} else if (process.stdin.isTTY) {
    giveUp("Give HOST[:PORT] NAME, or play alone: maze run --maze lesson -- node bot.js");
} else {
    play(process.stdin, process.stdout);
}
