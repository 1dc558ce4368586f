// What is kept: a room's leaderboard and past rounds, and published contests.

import { addressOf } from "./address.js";
import { Connection } from "./connection.js";
import { anchor, element, fill, timeText } from "./dom.js";
import { showList } from "./lists.js";
import { showPage } from "./page_layout.js";

/** @import { Listing } from "./lists.js" */
/** @import { Screen } from "./protocol.js" */

/** @type {Listing<"scores">} */
const SCORES = {
    type: "scores",
    headings: ["Player", "Wins against others", "All wins", "Rounds"],
    empty: "Nobody has played a round yet.",
    rowsOf: ({ scores }) =>
        scores.map((row) => [row.name, row.contested_wins, row.wins, row.rounds]),
};

/** @type {Listing<"rounds">} */
const ROUNDS = {
    type: "rounds",
    headings: ["Round", "Ended", "Mode", "Players", "First", ""],
    empty: "No round has been saved yet.",
    rowsOf: ({ rounds }) =>
        rounds.map((row) => [
            row.round,
            timeText(row.ended),
            row.mode,
            row.players,
            row.first,
            row.replay && anchor("Replay", addressOf({ replay: row.key })),
        ]),
};

/** @type {Listing<"contest">} */
const CONTEST = {
    type: "contest",
    headings: ["Rank", "Player", "Score", "95% interval", "Finished", "Attended"],
    empty: "No contest has been published.",
    rowsOf: ({ rows }) =>
        rows.map((row) => [
            row.rank,
            row.name,
            row.score.toFixed(3),
            `${row.low.toFixed(3)} to ${row.high.toFixed(3)}`,
            row.finished,
            row.attended,
        ]),
};

/** @type {Record<string, string>} by a contest's mode */
const SCORING = {
    race: "Races: a maze scores par over the steps taken, or 0 if it is not finished.",
    embers: "Embers: a maze scores the points taken over the best that was possible.",
};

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
            showList(scores, connection, SCORES, { room, order: "contested_wins" });
            showList(rounds, connection, ROUNDS, { room });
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
            const reply = await showList(rows, connection, CONTEST, { contest });
            if (reply.type === "error" || !reply.contest) return;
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
