// The pages of the manual that the server carries.

import { addressOf } from "./address.js";
import { Connection } from "./connection.js";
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
    main.classList.add("manual");
    /** @type {Connection | undefined} only to wait for a server that is away */
    let connection;
    let isLeft = false;

    async function load() {
        const text = await fetch(`docs/${page}.md`)
            .then((response) => (response.ok ? response.text() : undefined))
            .catch(() => undefined);
        if (isLeft) return;
        if (text === undefined) {
            connection ??= new Connection({ open: load });
            return;
        }
        connection?.close();
        fill(main, ...renderMarkdown(text, (target) => resolve(target, page)));
        document.getElementById(address.get("at") ?? page)?.scrollIntoView();
    }

    load();
    return () => {
        isLeft = true;
        connection?.close();
    };
}
