// The frame around the board that playing, watching, replays and the projector share.

import { recall, remember } from "./address.js";
import { Board } from "./board.js";
import { button, count, element, fill, form, setText } from "./dom.js";
import { Grace } from "./grace.js";
import { Notices } from "./notices.js";
import { logo } from "./page_layout.js";
import { resultCard, roundTitle } from "./result.js";
import { Standings } from "./standings.js";
import { World } from "./world.js";

/** @import { Events, Message } from "./protocol.js" */

const REFRESH_MS = 150;
const MOST_LINES = 100;
const ZOOM_STEP = 1.5;

/** @param {Events["round"]} round */
function goalOf({ mode, treasures, exits, orcs }) {
    if (orcs) return `stand together and defeat ${count(orcs, "orc")}`;
    if (mode === "hunt") return `take the most of the ${count(treasures, "treasure")}`;
    const tasks = [
        treasures && `collect ${count(treasures, "treasure")}`,
        exits && "reach the exit",
    ];
    return `${tasks.filter(Boolean).join(" and ")} in the fewest steps`;
}

/** @param {Events["round"]} round */
function factsOf({ round, mode, width, height, contest_maze }) {
    return `${contest_maze ? "" : `round ${round} · `}${mode} · ${width}×${height}`;
}

export class GameLayout {
    world = new World();
    board = new Board(this.world);
    /** Places that a screen fills: in the top bar, over the board, under it and beside it. */
    actions = element("nav");
    overlay = element("div", "overlay");
    controls = element("footer", "controls");
    side = element("aside");
    #title = element("b");
    #contest = element("span", "gold contest");
    #countdown = element("span", { className: "countdown", role: "timer" });
    #facts = element("span", "dim facts");
    #tally = element("span", "tally");
    #left = element("span", "gold");
    #progress = element("progress");
    #status = element("p", { className: "status", role: "status" });
    #log = element("div", { role: "log" });
    #notices = new Notices();
    #grace = new Grace(this.world);
    #standings;
    #timer = window.setInterval(() => this.#refresh(), REFRESH_MS);
    #version = -1;
    /** @type {string | undefined} */
    #announced;

    /** @param {{pick?: (name: string) => void, swipe?: (dir: string) => void}} [on] controls */
    constructor(on) {
        const { board } = this;
        this.#standings = new Standings(on?.pick);
        if (on) board.listen(on);
        const zoom =
            on &&
            element(
                "div",
                "zoom",
                button("+", () => board.zoom(ZOOM_STEP), "Zoom in"),
                button("−", () => board.zoom(1 / ZOOM_STEP), "Zoom out"),
                button("◎", () => board.camera.reset(), "Reset the view"),
            );
        const { pause, announcement } = this.#notices;
        const banners = element("div", "banners", pause, announcement, this.#status);
        fill(
            this.side,
            element("div", "treasure", this.#left, this.#progress),
            element("h2", {}, "Standings"),
            this.#standings.list,
            element("div", "log", this.#log),
        );
        fill(
            document.body,
            element(
                "div",
                "game-layout",
                element(
                    "header",
                    "bar",
                    logo(),
                    this.#title,
                    this.#contest,
                    this.#facts,
                    this.#countdown,
                    this.#tally,
                    this.actions,
                ),
                element("main", "board", board.canvas, zoom, banners, this.overlay),
                this.controls,
                this.side,
            ),
        );
    }

    /** @param {Message} event */
    apply(event) {
        const wasPaused = this.world.isPaused;
        this.world.apply(event);
        this.#notices.hear(event, this.world.isPaused);
        this.#grace.hear(event);
        switch (event.type) {
            case "welcome":
            case "watching":
                fill(this.overlay);
                this.status(this.world.round ? "" : "Waiting for a round to start");
                break;
            case "round":
                // Seeking in a replay starts the round anew, and with it the battle.
                this.#log.querySelectorAll(".fight").forEach((line) => line.remove());
                fill(this.overlay);
                this.status("");
                if (event.key !== this.#announced)
                    this.log("news", `${roundTitle(event)}: ${goalOf(event)}.`);
                this.#announced = event.key;
                break;
            case "result":
                this.status("");
                fill(this.overlay, resultCard(event, this.world.round));
                break;
            case "chat": {
                const name = element("b", {}, `${event.name}: `);
                name.style.color = this.world.palette.colourOf(event.name);
                this.log("chat", name, event.text);
                break;
            }
            case "fight":
                this.log(`fight ${event.what}`, event.text);
                break;
            case "solution":
                if (event.right) this.log("news verdict", `Right: ${event.text}`);
                else this.log("error verdict", `Wrong: ${event.text}`);
                break;
            case "notice":
                if (!(event.paused && wasPaused)) this.log("news", event.text);
                break;
            case "bye":
                this.log("news", event.message);
                break;
        }
    }

    /** A line over the board, until the next. @param {string} text */
    status(text) {
        setText(this.#status, text);
    }

    /** @param {string} kind @param {import("./dom.js").Child[]} children */
    log(kind, ...children) {
        const log = this.#log;
        log.append(element("p", kind, ...children));
        if (log.children.length > MOST_LINES) log.firstChild?.remove();
    }

    /**
     * Says why, and asks for a code if one might help.
     * @param {Events["error"]} error
     * @param {() => void} retry
     */
    refuse({ code, message }, retry) {
        if (code === "lost") return;
        const field = element("input", { ariaLabel: "Room code", placeholder: "Room code" });
        field.value = recall("code") ?? "";
        const submit = () => {
            remember("code", field.value.trim());
            retry();
        };
        fill(
            this.overlay,
            form(
                submit,
                "card",
                element("p", "error", message),
                code === "forbidden" && field,
                element("button", "primary", "Try again"),
            ),
        );
    }

    stop() {
        clearInterval(this.#timer);
        this.#notices.stop();
        this.board.stop();
    }

    #refresh() {
        const { world } = this;
        const { seconds } = this.#grace;
        setText(this.#countdown, seconds ? `Ends within ${seconds} s` : "");
        if (world.version === this.#version) return;
        this.#version = world.version;
        const { round, focused } = world;
        const treasures = round?.treasures ?? 0;
        const life = focused?.life === undefined ? "" : `♥ ${focused.life} · `;
        // Outside a round the page may have been told of nobody, however full the room is.
        const players = world.characters.size ? count(world.characters.size, "player") : "";
        setText(this.#title, world.room);
        setText(
            this.#contest,
            round?.contest_maze
                ? `Contest · maze ${round.contest_maze} of ${round.contest_mazes}`
                : "",
        );
        setText(this.#facts, round ? factsOf(round) : "");
        setText(
            this.#tally,
            focused
                ? `${treasures ? `◆ ${focused.score} · ` : life}${count(focused.steps, "step")}`
                : players,
        );
        this.side.classList.toggle("quest", Boolean(world.battle));
        if (world.battle) this.#showOrcs(world.battle);
        else this.#showTreasures(treasures);
        this.#standings.show(world);
    }

    /** @param {import("./battle.js").Battle} battle */
    #showOrcs({ left, orcs, orc }) {
        const foe = orc?.life ? ` · ${orc.name} ♥ ${orc.life}` : "";
        setText(this.#left, `${count(left, "orc")} left${foe}`);
        Object.assign(this.#progress, { hidden: false, max: orcs, value: left });
    }

    /** @param {number} treasures */
    #showTreasures(treasures) {
        const { world } = this;
        const { round, focused } = world;
        // In a race everyone has their own treasures, so one player's stand for the round's.
        const pacer = round?.mode === "race" ? (focused ?? world.ranking()[0]) : undefined;
        const left = pacer ? treasures - pacer.score : world.left;
        const whose = pacer && !focused ? " for the leader" : ` of ${treasures}`;
        setText(this.#left, treasures ? `◆ ${left} left${whose}` : "");
        Object.assign(this.#progress, { hidden: !treasures, max: treasures || 1, value: left });
    }
}
