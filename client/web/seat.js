// Getting a seat in a room, and getting it back.

import { recall, remember } from "./address.js";
import { element, form } from "./dom.js";

const EMBERS_PRIMER = [
    "Embers light up in the dark. Step on one to score it.",
    "You are told only how far away each is. Dots show where the nearest could be.",
    "Their worth fades, so hurry. Yellow ones are big.",
    "One that a rival has taken stays on your list until you see its place.",
];

/** @param {string} room */
export const hasSeat = (room) => Boolean(recall(`seat ${room}`));

/** @param {string} room */
export const forgetSeat = (room) => remember(`seat ${room}`, undefined);

/** @param {import("./connection.js").Connection} connection @param {string} room */
export async function takeSeat(connection, room) {
    const [resume, token] = [recall(`seat ${room}`), recall("token")];
    const [name, role] = [token ? undefined : recall("name"), recall(`role ${room}`)];
    const who = { room, code: recall("code"), token, name, role };
    let reply = await connection.ask("join", resume ? { room, code: who.code, resume } : who);
    // The seat has lapsed, or the server has been restarted.
    if (resume && reply.type === "error" && reply.code === "bad_token")
        reply = await connection.ask("join", who);
    if (reply.type === "welcome") {
        remember(`seat ${room}`, reply.resume);
        remember("name", reply.name);
    }
    return reply;
}

/**
 * @param {string} room
 * @param {() => void} join
 * @param {boolean} needsAccount
 * @param {import("./protocol.js").Events["error"]} [refusal]
 */
export function seatForm(room, join, needsAccount, refusal) {
    /** @param {string} name @param {Partial<HTMLInputElement>} properties */
    const field = (name, properties) =>
        element("input", {
            name,
            value: recall(name) ?? "",
            autocapitalize: "off",
            spellcheck: false,
            ...properties,
        });
    const name = field("name", { maxLength: 24, placeholder: "or play as a guest" });
    const token = field("token", { type: "password", autocomplete: "off" });
    const code = field("code", { autocomplete: "off" });
    const wizard = element("input", { type: "checkbox", name: "wizard" });
    wizard.checked = Boolean(recall(`role ${room}`));
    const role = element("label", "role", wizard, "Be the wizard, who casts spells");
    const submit = () => {
        remember(`role ${room}`, wizard.checked ? "wizard" : undefined);
        for (const each of [name, token, code]) remember(each.name, each.value.trim());
        join();
    };
    const account = element("label", {}, "Account token", token);
    const mayHelp = ["forbidden", "bad_token", "name_taken"].includes(refusal?.code ?? "");
    const open = mayHelp && !needsAccount;
    return form(
        submit,
        "card seat",
        element("h1", {}, `Join ${room}`),
        refusal && element("p", { className: "error", role: "alert" }, refusal.message),
        element("ul", "primer", ...EMBERS_PRIMER.map((line) => element("li", {}, line))),
        needsAccount ? account : element("label", {}, "Your name", name),
        role,
        element(
            "details",
            { open },
            element("summary", "dim", needsAccount ? "Private room" : "Account or private room"),
            !needsAccount && account,
            element("label", {}, "Room code", code),
        ),
        element("button", "primary", "Enter the maze"),
    );
}
