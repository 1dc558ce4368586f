// The card that hands out the starter bots, from the table that maze new reads too.

import { addressOf } from "./address.js";
import { anchor, element, fill } from "./dom.js";
import { botLine, fetchJoining, way } from "./join_commands.js";

/** @import { Needs, Starter } from "./join_commands.js" */

/** @param {Starter} starter @param {string} joinLine */
function usage({ build, run }, joinLine) {
    return [
        build && way("Build it", build),
        way("Play here", joinLine),
        way("Or alone", `maze run --maze lesson -- ${run}`),
    ];
}

/** @param {Starter[]} starters @param {(starter: Starter) => string} joinLine */
function chooser(starters, joinLine) {
    const options = starters.map(({ title }) => element("option", {}, title));
    const language = element("select", { ariaLabel: "Language", onchange: show }, ...options);
    const download = anchor("", "", "button primary");
    const lines = element("div");

    function show() {
        const starter = starters[language.selectedIndex];
        Object.assign(download, { href: `starters/${starter.file}`, download: starter.file });
        fill(download, `Download ${starter.file}`);
        fill(lines, ...usage(starter, joinLine(starter)));
    }

    show();
    return [element("p", "actions", language, download), lines];
}

/** @param {HTMLElement} parent @param {string} room @param {Needs} needs */
export async function showStarters(parent, room, needs) {
    if (parent.hasChildNodes()) return; // a connection that is back must not undo the choice
    const joining = await fetchJoining();
    if (!joining) return;
    const { starters, server } = joining;
    fill(parent, ...chooser(starters, ({ run }) => botLine(run, server, room, needs)));
}

/** @param {HTMLElement} choice what showStarters fills */
export function startersCard(choice) {
    return element(
        "section",
        "card starters",
        element("h3", {}, "Write a bot"),
        element(
            "p",
            "dim",
            "Each starter finishes mazes as it stands. Teach it to take fewer steps: the ",
            anchor("protocol", addressOf({ manual: "protocol" })),
            " is one JSON object a line.",
        ),
        choice,
    );
}
