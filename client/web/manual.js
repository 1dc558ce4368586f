// The pages of the manual that the server carries.

import { addressOf } from "./address.js";
import { fill } from "./dom.js";
import { renderMarkdown } from "./markdown.js";
import { showSheet } from "./sheet.js";

const PAGES = ["protocol", "rules"];

/** Only links among these pages are kept. @param {string} target @param {string} here */
function resolve(target, here) {
    const [file, at] = target.split("#");
    const manual = file ? PAGES.find((page) => file === `${page}.md`) : here;
    return manual && addressOf({ manual, at });
}

/** @type {import("./protocol.js").Screen} */
export function showManual(address) {
    const page = PAGES.find((name) => name === address.get("manual")) ?? PAGES[0];
    const sheet = showSheet();
    fetch(`docs/${page}.md`)
        .then((response) => response.text())
        .then((text) => {
            fill(sheet, ...renderMarkdown(text, (target) => resolve(target, page)));
            document.getElementById(address.get("at") ?? page)?.scrollIntoView();
        })
        .catch(() => fill(sheet, "The server does not answer. Reload to try again."));
}
