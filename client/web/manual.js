// The pages of the manual that the server carries.

import { addressOf } from "./address.js";
import { fill } from "./dom.js";
import { renderMarkdown } from "./markdown.js";
import { showPage } from "./page_layout.js";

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
    const main = showPage();
    fetch(`docs/${page}.md`)
        .then((response) => response.text())
        .then((text) => {
            fill(main, ...renderMarkdown(text, (target) => resolve(target, page)));
            document.getElementById(address.get("at") ?? page)?.scrollIntoView();
        })
        .catch(() => fill(main, "The server does not answer. Reload to try again."));
}
