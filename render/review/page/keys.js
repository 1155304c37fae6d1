// The keyboard. Letters go by their place on it, so they work in any layout.

import { byId } from "./dom.js";
import { stepRound } from "./rounds.js";
import { showScoreboard } from "./scoreboard.js";
import { SPEEDS, chooseTool, clamp, review, seek, state, togglePlay, update } from "./state.js";
import { fitMap } from "./toolbar.js";

const LONG_STEP_SECONDS = 5;

/** @type {Set<string>} */
export const heldKeys = new Set();

/** @param {number} way @param {boolean} long */
function stepTime(way, long) {
    if (!long) update({ playing: false });
    seek(state.time + way * (long ? LONG_STEP_SECONDS : 1 / review.legend.rate));
}

/** @param {number} way */
const stepSpeed = (way) =>
    update({ speed: SPEEDS[clamp(SPEEDS.indexOf(state.speed) + way, 0, SPEEDS.length - 1)] });

/** @param {string} tool */
const toggleTool = (tool) => chooseTool(state.tool === tool ? "pan" : tool);

/** By KeyboardEvent.key or .code. @type {Record<string, (event: KeyboardEvent) => void>} */
const KEY_ACTIONS = {
    Space: (event) => event.repeat || togglePlay(),
    ArrowLeft: (event) => stepTime(-1, event.shiftKey),
    ArrowRight: (event) => stepTime(1, event.shiftKey),
    ArrowUp: () => stepRound(-1),
    ArrowDown: () => stepRound(1),
    "-": () => stepSpeed(-1),
    "+": () => stepSpeed(1),
    "=": () => stepSpeed(1),
    0: () => fitMap(),
    "?": () => (byId("help").hidden = !byId("help").hidden),
    KeyQ: (event) => event.repeat || showScoreboard(true),
    KeyP: () => toggleTool("draw"),
    KeyM: () => toggleTool("walk"),
    Escape: () => {
        byId("stats").hidden = byId("help").hidden = true;
        chooseTool("pan");
    },
};

/** @param {KeyboardEvent} event */
function belongsToControl({ target, code }) {
    if (target instanceof HTMLSelectElement) return code === "ArrowUp" || code === "ArrowDown";
    return (
        target instanceof HTMLTextAreaElement ||
        (target instanceof HTMLInputElement && target.type !== "range")
    );
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
    if (belongsToControl(event)) {
        if (event.code === "Escape" && event.target instanceof HTMLElement) event.target.blur();
        return;
    }
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    heldKeys.add(event.code);
    // Without zoom, Tab moves the focus as on any page.
    const peeks = event.code === "Tab" && state.zoom > 1;
    const action = peeks
        ? () => update({ wholeMap: true })
        : (KEY_ACTIONS[event.key] ?? KEY_ACTIONS[event.code]);
    if (!action) return;
    event.preventDefault();
    action(event);
}

/** @param {string} code */
function releaseKey(code) {
    if (!heldKeys.delete(code)) return;
    if (code === "KeyQ") showScoreboard(false);
    if (code === "Tab") update({ wholeMap: false });
}

export function setUpKeys() {
    addEventListener("keydown", pressKey);
    addEventListener("keyup", (event) => {
        if (event.code === "Space" && heldKeys.has(event.code)) event.preventDefault(); // or it presses the focused button too
        releaseKey(event.code);
    });
    addEventListener("blur", () => heldKeys.forEach(releaseKey));
}
