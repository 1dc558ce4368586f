// Where the page is, which is all after the #, and what a tab remembers across a reload.

/** @param {Record<string, string | number | undefined>} fields the first names the screen */
export function addressOf(fields) {
    const given = Object.entries(fields).filter(([, value]) => value !== undefined);
    return `#${new URLSearchParams(given.map(([name, value]) => [name, `${value}`]))}`;
}

/** Keeps the address fit to share, without starting the screen anew. @param {string} address */
export function noteAddress(address) {
    if (address !== location.hash) history.replaceState(null, "", address);
}

/** @type {Map<string, string | undefined>} serves alone where the browser forbids storage */
const remembered = new Map();

/** @param {string} name */
export function recall(name) {
    try {
        return sessionStorage.getItem(name) ?? undefined;
    } catch {
        return remembered.get(name);
    }
}

/** @param {string} name @param {string | undefined} value nothing, to forget it */
export function remember(name, value) {
    try {
        if (value) sessionStorage.setItem(name, value);
        else sessionStorage.removeItem(name);
    } catch {
        remembered.set(name, value || undefined);
    }
}
