// A link to a moment: the time and the view, after the "#" of the page's address.

import { byId, toast } from "./dom.js";
import { MOST_ZOOM } from "./camera.js";
import { ALL_FLOORS, NO_PLAYER, clamp, currentAtlas, openClip, review, state, update } from "./state.js";

function momentHash() {
    const fields = new URLSearchParams({ t: state.time.toFixed(2) });
    if (state.view) fields.set("view", String(state.view));
    if (state.floor !== ALL_FLOORS) fields.set("floor", String(state.floor));
    if (state.follow !== NO_PLAYER) fields.set("follow", String(state.follow));
    if (state.mode === "flat") fields.set("mode", state.mode);
    if (state.zoom > 1) fields.set("zoom", state.zoom.toFixed(2));
    if (state.centre)
        for (const [axis, value] of Object.entries(state.centre)) fields.set(axis, value.toFixed(0));
    return `#${fields}`;
}

async function copyLink() {
    history.replaceState(null, "", momentHash());
    try {
        await navigator.clipboard.writeText(location.href);
        toast("Link copied");
    } catch {
        toast("Copy the link from the address bar");
    }
}

/** Whatever in the link does not fit this page is ignored. */
function openLink() {
    const fields = new URLSearchParams(location.hash.slice(1));
    /** @param {string} name */
    const number = (name) =>
        Number.isFinite(parseFloat(fields.get(name) ?? "")) ? parseFloat(fields.get(name) ?? "") : undefined;
    const [time, view, floor, x, y] = ["t", "view", "floor", "x", "y"].map(number);
    openClip(
        time === undefined
            ? 0
            : Math.max(
                  review.clips.findLastIndex((clip) => clip.from <= time),
                  0,
              ),
        time,
    );
    update({
        playing: false,
        view: view && review.views[view] ? view : 0,
        floor: floor !== undefined && currentAtlas().floors[floor] ? floor : ALL_FLOORS,
        follow: number("follow") ?? NO_PLAYER,
        mode: fields.get("mode") === "flat" ? "flat" : "textured",
        zoom: clamp(number("zoom") ?? 1, 1, MOST_ZOOM),
        centre: x !== undefined && y !== undefined ? { x, y } : null,
    });
}

export function setUpLinks() {
    byId("copy-link").onclick = copyLink;
    addEventListener("hashchange", openLink);
    openLink();
}
