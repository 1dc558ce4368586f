// The frame around the screens that are read and not played.

import { addressOf } from "./address.js";
import { anchor, element, fill } from "./dom.js";

export function logo() {
    return anchor("maze", "#", "logo");
}

/** @param {import("./dom.js").Child[]} children */
export function showPage(...children) {
    const main = element("main", "page", ...children);
    const menu = element(
        "nav",
        {},
        anchor("Rooms", "#"),
        anchor("Contests", "#contest"),
        anchor("Cup", "#cup"),
        anchor("Rules", addressOf({ manual: "rules" })),
        anchor("Protocol", addressOf({ manual: "protocol" })),
    );
    fill(document.body, element("header", "bar", logo(), menu), main);
    return main;
}
