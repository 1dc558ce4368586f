// A bot for mazed. It finishes mazes as it stands: change choose() to do it in fewer steps.
//
//     node bot.js HOST[:PORT] NAME [TOKEN]    plays on a server, in the room MAZE_ROOM if set
//     maze run --maze gen -- node bot.js      plays alone, over standard input and output
//
// For a server with TLS, write tls://HOST[:PORT].
// Print your own notes with console.error(): under maze run, standard output is for moves.
"use strict";

const net = require("net");

const PATIENCE_SECONDS = 300; // how long to look for a server that has gone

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
        const count = visits.get(next) || 0;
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

// What outlasts a connection, so that the bot can go on where it was.
const [server, name, token] = process.argv.slice(2);
const join = { type: "join", name, token, room: process.env.MAZE_ROOM };
const seat = { resume: "", lostAt: 0, roundKey: "", resultKey: "", steps: -1 };

/** @type {(requests: NodeJS.WritableStream, request: object) => void} */
function send(requests, request) {
    requests.write(JSON.stringify(request) + "\n");
}

/**
 * Whole lines, until the connection ends, perhaps in the middle of one.
 * @param {NodeJS.ReadableStream} events
 * @returns {AsyncGenerator<string>}
 */
async function* readLines(events) {
    let rest = "";
    try {
        for await (const text of events.setEncoding("utf8")) {
            const lines = (rest + text).split("\n");
            rest = lines.pop() || "";
            yield* lines;
        }
    } catch {
        // A broken connection ends as a closed one does.
    }
}

/** @param {{x: number, y: number, steps: number, rows: string[]}} view */
function look(view) {
    const radius = Math.floor(view.rows.length / 2);
    remember(view.x - radius, view.y - radius, view.rows);
    if (view.steps === seat.steps) return; // a view may come again after a lost connection
    seat.steps = view.steps;
    const here = place(view.x, view.y);
    visits.set(here, (visits.get(here) || 0) + 1);
}

/** @type {(event: any, requests: NodeJS.WritableStream) => void} */
function handle(event, requests) {
    if (event.type === "view") {
        look(event);
        send(requests, { type: "move", dir: choose(event), round: event.round });
    } else if (event.type === "round" && event.key !== seat.roundKey) {
        seat.roundKey = event.key;
        seat.steps = -1;
        tiles.clear();
        visits.clear();
    } else if (event.type === "map") {
        remember(event.x, event.y, event.rows);
    } else if (event.type === "taken") {
        remember(event.x, event.y, [" "]);
    } else if (event.type === "result" && event.you && event.key !== seat.resultKey) {
        seat.resultKey = event.key;
        console.error(`rank ${event.you.rank}, score ${event.you.score}, steps ${event.you.steps}`);
    } else if (event.type === "welcome") {
        seat.resume = event.resume;
        seat.lostAt = 0;
        tiles.clear(); // a map follows, and a crash may have undone some moves
    } else if (event.type === "error" && event.advice === "join_by_name") {
        send(requests, join); // the seat has lapsed, or the server has restarted
    } else if (event.type === "error" && !["no_round", "stale_round"].includes(event.code)) {
        giveUp(event.message);
    }
}

/**
 * Plays until the connection ends.
 * @param {NodeJS.ReadableStream} events
 * @param {NodeJS.WritableStream} requests
 * @returns {Promise<boolean>} Whether to come back.
 */
async function play(events, requests) {
    requests.on("error", () => {}); // the next read finds that the connection is lost
    send(requests, { ...join, resume: seat.resume || null });
    for await (const line of readLines(events)) {
        if (!line.startsWith("{")) {
            giveUp("That is not the game's port (usually 4000). Is it the web page's?");
        }
        const event = JSON.parse(line);
        if (event.type === "bye") {
            console.error(event.message);
            return Boolean(event.come_back);
        }
        handle(event, requests);
    }
    return true;
}

/**
 * This checks the certificate and its name.
 * @type {(place: { port: number, host: string }) => net.Socket}
 */
function connectWithTls(place) {
    const file = process.env.SSL_CERT_FILE;
    const ca = file ? require("fs").readFileSync(file) : undefined;
    const servername = net.isIP(place.host) ? undefined : place.host;
    const connection = require("tls").connect({ ...place, servername, ca });
    return connection.on("error", ({ message }) => {
        if (connection.authorizationError) {
            giveUp(`The certificate of ${server} is refused: ${message}`);
        }
    });
}

/** @returns {Promise<net.Socket>} */
function connect() {
    return new Promise((resolve, reject) => {
        const isTls = server.startsWith("tls://");
        const address = new URL(isTls ? server : `tcp://${server}`);
        const host = address.hostname.replace(/[[\]]/g, "");
        const port = Number(address.port || (isTls ? 4443 : 4000));
        // Or Node 18 tries only the first address of a name, which for localhost is ::1.
        const place = { port, host, autoSelectFamily: true };
        const connection = isTls ? connectWithTls(place) : net.connect(place);
        connection.setTimeout(5000, () => connection.destroy(new Error("timed out")));
        connection.on(isTls ? "secureConnect" : "connect", () => {
            resolve(connection.setTimeout(0).setNoDelay());
        });
        connection.on("error", reject);
    });
}

/** Connects once, and plays. @returns {Promise<boolean>} Whether to come back. */
async function playOnServer() {
    const connection = await connect().catch((error) => {
        const why = error.library ? `no TLS answers on that port (${error.reason})` : error.message;
        if (!seat.resume) giveUp(`Cannot reach ${server}: ${why}`);
    });
    return connection ? play(connection, connection) : true;
}

/** @returns {Promise<void>} */
function waitToRetry() {
    if (!seat.resume) giveUp("The server hung up before it gave a seat.");
    if (!seat.lostAt) {
        seat.lostAt = process.uptime();
        console.error("The connection is lost. Trying to get it back.");
    }
    const waited = process.uptime() - seat.lostAt;
    if (waited > PATIENCE_SECONDS) giveUp("The server did not come back.");
    const seconds = Math.min(0.1 + waited, 1); // doubles each time, up to a second
    return new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
}

/** @returns {Promise<void>} */
async function main() {
    if (server) {
        while (await playOnServer()) await waitToRetry();
    } else if (process.stdin.isTTY) {
        giveUp("Give HOST[:PORT] NAME, or play alone: maze run --maze lesson -- node bot.js");
    } else {
        await play(process.stdin, process.stdout);
    }
}

// Without this, Node 12 would only warn of a mistake in choose().
main().catch((error) => giveUp(error.stack || error));
