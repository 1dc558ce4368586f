// Turns the Markdown that the manual uses into elements. HTML in it stays text.

import { element, table } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @typedef {(target: string) => string | undefined} Resolve where a link leads, if anywhere */

const SPAN = /`([^`]+)`|\*\*(.+?)\*\*|\*([^*\s][^*]*)\*|\[([^\]]+)\]\(([^)]+)\)/g;

/** @param {string} text @param {Resolve} resolve @returns {Child[]} */
function spans(text, resolve) {
    const children = [];
    let done = 0;
    for (const match of text.matchAll(SPAN)) {
        const [whole, code, strong, stressed, label, target] = match;
        const href = target && resolve(target);
        const inner = code ? [code] : spans(strong ?? stressed ?? label, resolve);
        const tag = code ? "code" : strong ? "strong" : stressed ? "em" : "span";
        children.push(
            text.slice(done, match.index),
            href ? element("a", { href }, ...inner) : element(tag, {}, ...inner),
        );
        done = match.index + whole.length;
    }
    return [...children, text.slice(done)];
}

/** @type {[RegExp, (match: string[], inline: (text: string) => Child) => HTMLElement][]} */
const BLOCKS = [
    [/^```.*\n([^]*?)\n```/, ([, code]) => element("pre", {}, code)],
    [
        /^(#+) (.*)/,
        ([, marks, title], inline) => {
            const id = title
                .toLowerCase()
                .replace(/[^\w -]/g, "")
                .replaceAll(" ", "-");
            const tag = marks === "#" ? "h1" : marks === "##" ? "h2" : "h3";
            return element(tag, { id }, inline(title));
        },
    ],
    [
        /^(?:\|.*\n?)+/,
        ([lines], inline) => {
            const [headings, , ...rows] = lines
                .trim()
                .split("\n")
                .map((line) =>
                    line
                        .split(/(?<!\\)\|/)
                        .slice(1, -1)
                        .map((cell) => inline(cell.replaceAll("\\|", "|"))),
                );
            return element("div", "wide", table(headings, rows));
        },
    ],
    [
        /^(?:-|\d+\.) (?:.+\n?)+/,
        ([lines], inline) => {
            const items = lines.split(/^(?:-|\d+\.) /m).slice(1);
            return element(
                lines[0] === "-" ? "ul" : "ol",
                {},
                ...items.map((item) => element("li", {}, inline(item))),
            );
        },
    ],
    [/^[^](?:.|\n(?!\n|```|- |\|))*/, ([text], inline) => element("p", {}, inline(text))],
];

/** @param {string} text @param {Resolve} resolve */
export function renderMarkdown(text, resolve) {
    const inline = (/** @type {string} */ words) =>
        element("span", {}, ...spans(words.trim().replace(/\s*\n\s*/g, " "), resolve));
    const blocks = [];
    while ((text = text.trimStart())) {
        for (const [pattern, render] of BLOCKS) {
            const match = pattern.exec(text);
            if (!match) continue;
            blocks.push(render(match, inline));
            text = text.slice(match[0].length);
            break;
        }
    }
    return blocks;
}
