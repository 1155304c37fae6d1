// The choices of perspective, floor, player, picture and tool.

/** @import { Player } from "./film.js" */
import { zoomBy } from "./camera.js";
import { byId, fillSelect, onSegment, outdated, pressSegment } from "./dom.js";
import { currentCamera, shownFloor } from "./radar.js";
import {
    ALL_FLOORS,
    NO_PLAYER,
    chooseTool,
    currentAtlas,
    currentClip,
    review,
    state,
    update,
} from "./state.js";

const FOLLOW_ZOOM = 2.5;
const ZOOM_STEP = 1.5;

/** @param {number} id */
export function followPlayer(id) {
    if (id === NO_PLAYER) fitMap();
    else update({ follow: id, zoom: Math.max(state.zoom, FOLLOW_ZOOM) });
}

export function fitMap() {
    update({ zoom: 1, centre: null, follow: NO_PLAYER });
}

function hintText() {
    if (state.tool === "draw") return "Drag to draw. The drawing goes when time moves.";
    return state.walker ? "W A S D move, the mouse aims." : "Click the floor to drop a marker.";
}

function showMapChoices() {
    const atlas = currentAtlas();
    /** @type {[number, string][]} */
    const floors = atlas.floors.map(({ name }, layer) => [layer, name]);
    fillSelect("floor", [[ALL_FLOORS, "All"], ...floors.reverse()]);
    byId("map-name").textContent = atlas.name;
    byId("mode").hidden = !atlas.picture.textured;
    byId("tool").querySelector("[value=walk]")?.toggleAttribute("disabled", !atlas.ground);
}

/** @param {Player[]} players */
export function showToolbar(players) {
    /** @type {[number, string][]} */
    const names = players.map(({ id, name }) => [id, name]);
    byId("radar").classList.toggle("resting", state.zoom === 1 && state.tool === "pan");
    if (outdated("map choices", currentClip().map)) showMapChoices();
    if (outdated("follow choices", names)) fillSelect("follow", [[NO_PLAYER, "Nobody"], ...names]);
    if (
        !outdated("toolbar", [
            names,
            state.clip,
            state.view,
            shownFloor(),
            state.follow,
            state.mode,
            state.tool,
            hintText(),
        ])
    )
        return;
    for (const [id, value] of Object.entries({ view: state.view, floor: shownFloor(), follow: state.follow }))
        byId(id, HTMLSelectElement).value = String(value);
    pressSegment("mode", state.mode);
    pressSegment("tool", state.tool);
    byId("radar").classList.toggle("pointing", state.tool !== "pan");
    byId("hint").hidden = state.tool === "pan";
    byId("hint-text").textContent = hintText();
    byId("erase").hidden = state.tool !== "draw";
}

/** @param {string} id @param {(value: number) => void} choose */
function onChoice(id, choose) {
    const select = byId(id, HTMLSelectElement);
    select.onchange = () => {
        choose(Number(select.value));
        select.blur(); // the keys belong to the replay again
    };
}

export function setUpToolbar() {
    fillSelect(
        "view",
        review.views.map(({ title }, index) => [index, title]),
    );
    onChoice("view", (view) => update({ view }));
    onChoice("floor", (floor) => update({ floor, follow: NO_PLAYER, walker: null }));
    onChoice("follow", followPlayer);
    onChoice("speed", (speed) => update({ speed }));
    onSegment("mode", (mode) => update({ mode }));
    onSegment("tool", chooseTool);
    byId("erase").onclick = () => update({ strokes: [] });
    byId("zoom-in").onclick = () => zoomBy(currentCamera(), ZOOM_STEP);
    byId("zoom-out").onclick = () => zoomBy(currentCamera(), 1 / ZOOM_STEP);
    byId("zoom-fit").onclick = fitMap;
}
