// Turns the mouse and fingers on the board into pans, zooms, taps and swipes.

/** @import { Point } from "./protocol.js" */

const TAP_PIXELS = 6;
const SWIPE_PIXELS = 28;

/**
 * @param {HTMLElement} surface
 * @param {{pan: (across: number, down: number) => void, zoom: (factor: number, at: Point) => void,
 *     tap: (at: Point) => void, swipe?: (dir: string) => void}} on
 *     with swipe, one finger steers and only two pan
 */
export function listenForGestures(surface, on) {
    /** @type {Map<number, Point>} */
    const pointers = new Map();
    let isTap = false;
    const pointOf = (/** @type {MouseEvent} */ event) => ({ x: event.offsetX, y: event.offsetY });
    const apart = (/** @type {Point} */ a, /** @type {Point} */ b) =>
        Math.hypot(a.x - b.x, a.y - b.y);

    surface.onpointerdown = (event) => {
        surface.setPointerCapture(event.pointerId);
        pointers.set(event.pointerId, pointOf(event));
        isTap = pointers.size === 1;
    };
    surface.onpointermove = (event) => {
        const [before, now] = [pointers.get(event.pointerId), pointOf(event)];
        if (!before || (isTap && apart(before, now) < TAP_PIXELS)) return;
        isTap = false;
        const [across, down] = [now.x - before.x, now.y - before.y];
        const other = [...pointers.values()].find((point) => point !== before);
        if (other) {
            on.zoom((apart(now, other) || 1) / (apart(before, other) || 1), other);
            on.pan(across / 2, down / 2);
        } else if (on.swipe && event.pointerType === "touch") {
            if (apart(before, now) < SWIPE_PIXELS) return;
            const isAcross = Math.abs(across) > Math.abs(down);
            on.swipe(isAcross ? (across > 0 ? "e" : "w") : down > 0 ? "s" : "n");
        } else {
            on.pan(across, down);
        }
        pointers.set(event.pointerId, now);
    };
    surface.onpointerup = (event) => {
        if (pointers.delete(event.pointerId) && isTap) on.tap(pointOf(event));
    };
    surface.onpointercancel = (event) => pointers.delete(event.pointerId);
    surface.addEventListener(
        "wheel",
        (event) => {
            event.preventDefault();
            on.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), pointOf(event));
        },
        { passive: false },
    );
}
