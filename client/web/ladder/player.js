// One player's season on a ladder.

import { addressOf } from "../address.js";
import { Connection } from "../connection.js";
import { anchor, element, fill, timeText } from "../dom.js";
import { showList } from "../lists.js";
import { showPage } from "../page_layout.js";
import { legLinks } from "../result.js";
import { ratingChart } from "./rating_chart.js";
import {
    changeText,
    landmarkTag,
    oneDecimal,
    placeOf,
    playerLink,
    recordText,
    seasonLine,
    skillText,
} from "./ratings.js";

/** @import { Listing } from "../lists.js" */
/** @import { Events, Rated } from "../protocol.js" */
/** @import { Place } from "./ratings.js" */

const LEGEND = "The gold line is the rating, the thin one mu, and the band mu ± 3 sigma.";

/** @param {Place} place @returns {Listing<"record">} */
const rivalsOf = (place) => ({
    type: "record",
    headings: ["Rival", "Rating", "W–D–L"],
    empty: "None yet.",
    rowsOf: ({ rivals }) =>
        rivals.map((row) => [playerLink(row.name, place), oneDecimal(row.rating), recordText(row)]),
});

/** @param {Rated} own @param {Rated} rival */
function outcomeOf(own, rival) {
    const word = own.rank === rival.rank ? "drew" : own.rank < rival.rank ? "won" : "lost";
    const how = own.forfeited || rival.forfeited ? "by forfeit" : `${own.score}:${rival.score}`;
    return element("span", {}, element("b", word, word), ` ${how}`);
}

/** @param {string} name as it is spelt there @param {Place} place @returns {Listing<"matches">} */
const matchesOf = (name, place) => ({
    type: "matches",
    headings: ["Ended", "Against", "Result", "Rating", "Replays"],
    empty: "None yet.",
    rowsOf: ({ matches }) =>
        matches.map(({ ended, players, rounds }) => {
            const [own, rival] = players[0].name === name ? players : [players[1], players[0]];
            return [
                timeText(ended),
                playerLink(rival.name, place),
                outcomeOf(own, rival),
                changeText(own),
                legLinks(rounds),
            ];
        }),
});

/** @param {import("../protocol.js").Rating} player @param {Events["record"]["history"]} history */
function summaryOf(player, history) {
    const figures = [
        ["Rank", player.rank],
        ["Rating", oneDecimal(player.rating)],
        ["Skill", skillText(player)],
        ["Won–drawn–lost", recordText(player)],
    ].map(([name, value]) =>
        element("div", {}, element("dt", "dim", name), element("dd", {}, value)),
    );
    return [
        element("dl", "figures", ...figures),
        history.length > 0 && ratingChart(history),
        history.length > 0 && element("p", "dim", LEGEND),
    ];
}

/** @type {import("../protocol.js").Screen} */
export function showPlayer(address) {
    const place = placeOf(address, "room");
    const name = address.get("player") ?? "";
    const title = element("h1", {}, name);
    const season = element("span", "seasons");
    const summary = element("div");
    const rivals = element("div", "wide rivals");
    const matches = element("div", "wide matches");
    const lists = element(
        "div",
        { className: "columns", hidden: true },
        element("section", {}, element("h2", {}, "Against each rival"), rivals),
        element("section", {}, element("h2", {}, "Matches"), matches),
    );
    const back = anchor(place.room, addressOf({ ladder: place.room, season: place.season }));
    showPage(title, element("p", "dim", "On ", back, ". ", season), summary, lists);

    async function open() {
        const record = await showList(rivals, connection, rivalsOf(place), { ...place, name });
        if (record.type === "error") return fill(summary, element("p", "error", record.message));
        const { player, history } = record;
        fill(season, ...seasonLine(record, { player: name, room: place.room }));
        lists.hidden = !player;
        if (!player) return fill(summary, `${name} has played no rated match in this season.`);
        fill(title, player.name, landmarkTag(player));
        fill(summary, ...summaryOf(player, history));
        showList(matches, connection, matchesOf(player.name, place), { ...place, name });
    }

    const connection = new Connection({ open });
    return () => connection.close();
}
