// What is kept: a room's leaderboard and past rounds, and published contests.

import { addressOf, recall } from "./address.js";
import { Connection } from "./connection.js";
import { anchor, button, element, fill, table, tableRow } from "./dom.js";
import { showPage } from "./page_layout.js";

/** @import { Message, Screen } from "./protocol.js" */
/** @import { Child } from "./dom.js" */

/** @type {Record<string, {headings: string[], empty: string}>} by request */
const LISTS = {
    scores: { headings: ["Player", "Wins", "Rounds"], empty: "Nobody has played a round yet." },
    rounds: {
        headings: ["Round", "Ended", "Mode", "Players", "First", ""],
        empty: "No round has been saved yet.",
    },
    contest: {
        headings: ["Rank", "Player", "Score", "95% interval", "Finished", "Attended"],
        empty: "No contest has been published.",
    },
};

/** @type {Record<string, string>} by a contest's mode */
const SCORING = {
    race: "Races: a maze scores par over the steps taken, or 0 if it is not finished.",
    embers: "Embers: a maze scores the points taken over the best that was possible.",
};

/** @param {Message} reply @returns {Child[][]} */
function rowsOf(reply) {
    switch (reply.type) {
        case "scores":
            return reply.scores.map((row) => [row.name, row.wins, row.rounds]);
        case "rounds":
            return reply.rounds.map((row) => [
                row.round,
                new Date(row.ended).toLocaleString([], { dateStyle: "short", timeStyle: "short" }),
                row.mode,
                row.players,
                row.first,
                row.replay && anchor("Replay", addressOf({ replay: row.key })),
            ]);
        case "contest":
            return reply.rows.map((row) => [
                row.rank,
                row.name,
                row.score.toFixed(3),
                `${row.low.toFixed(3)} to ${row.high.toFixed(3)}`,
                row.finished,
                row.attended,
            ]);
        default:
            return [];
    }
}

/**
 * Shows a list's first page, with a button for more, and returns the reply.
 * @param {HTMLElement} parent @param {Connection} connection
 * @param {string} type @param {object} fields
 */
async function showList(parent, connection, type, fields) {
    const list = table(LISTS[type].headings, []);

    /** @param {number} offset */
    async function addPage(offset) {
        const reply = await connection.ask(type, { ...fields, offset });
        const next = "next" in reply && reply.next;
        list.tBodies[0].append(...rowsOf(reply).map((row) => tableRow(row)));
        const hasRows = list.tBodies[0].rows.length > 0;
        const note = reply.type === "error" ? reply.message : !hasRows && LISTS[type].empty;
        const more = button("Show more", () => {
            more.disabled = true;
            addPage(next || 0);
        });
        fill(parent, hasRows && list, note && element("p", "dim", note), next ? more : null);
        return reply;
    }

    return addPage(0);
}

/** @type {Screen} */
export function showScores(address) {
    const room = address.get("scores") || "main";
    const scores = element("div", "wide");
    const rounds = element("div", "wide");
    showPage(
        element("h1", {}, room),
        element(
            "p",
            "actions",
            anchor("Play", addressOf({ play: room }), "button primary"),
            anchor("Watch", addressOf({ watch: room }), "button"),
        ),
        element(
            "div",
            "columns",
            element("section", {}, element("h2", {}, "Leaderboard"), scores),
            element("section", {}, element("h2", {}, "Past rounds"), rounds),
        ),
    );
    const connection = new Connection({
        open() {
            showList(scores, connection, "scores", { room, code: recall("code") });
            showList(rounds, connection, "rounds", { room, code: recall("code") });
        },
    });
    return () => connection.close();
}

/** @type {Screen} */
export function showContest(address) {
    const title = element("h1", {}, "Contests");
    const facts = element("p", "dim");
    const rows = element("div", "wide");
    const scoring = element("p", "dim scoring");
    showPage(title, facts, rows, scoring);
    const connection = new Connection({
        async open() {
            const contest = Number(address.get("contest")) || undefined;
            const reply = await showList(rows, connection, "contest", { contest });
            if (reply.type !== "contest" || !reply.contest) return;
            fill(title, `Contest ${reply.contest}`);
            fill(scoring, SCORING[reply.mode ?? "race"]);
            fill(
                facts,
                `${reply.played} of ${reply.mazes} mazes played in ${reply.room}. `,
                reply.previous && anchor("The one before", addressOf({ contest: reply.previous })),
            );
        },
    });
    return () => connection.close();
}
