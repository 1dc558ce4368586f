// The lobby's form for making a room.

import { addressOf } from "./address.js";
import { element, form, setText } from "./dom.js";
import { MODES } from "./modes.js";

/** @param {(fields: object) => Promise<import("./protocol.js").Message>} create */
export function newRoomForm(create) {
    const name = element("input", {
        name: "room",
        required: true,
        maxLength: 24,
        placeholder: "The room's name",
        ariaLabel: "The new room's name",
        autocapitalize: "off",
        spellcheck: false,
    });
    const mode = element(
        "select",
        { name: "mode", ariaLabel: "Mode", onchange: () => setText(about, MODES[mode.value]) },
        ...Object.keys(MODES).map((each) => element("option", {}, each)),
    );
    const about = element("p", "dim", MODES[mode.value]);
    const refusal = element("p", { className: "error", role: "alert" });

    async function submit() {
        const room = name.value.trim();
        const reply = await create({ room, rules: { mode: mode.value } });
        if (reply.type === "error") setText(refusal, reply.message);
        else location.hash = addressOf({ play: room });
    }

    return form(
        submit,
        "card new-room",
        about,
        element("p", "actions", name, mode, element("button", {}, "Make a room")),
        refusal,
    );
}
