// Starts the page, and redraws it whenever its state has changed.

import { byId } from "./dom.js";
import { currentMoment } from "./film.js";
import { showHud } from "./hud.js";
import { heldKeys, setUpKeys } from "./keys.js";
import { setUpLinks } from "./link.js";
import { setUpNotebook, showNotebook } from "./notebook.js";
import { setUpPointer } from "./pointer.js";
import { drawRadar } from "./radar.js";
import { setUpRounds, showRounds } from "./rounds.js";
import { setUpOverlays } from "./scoreboard.js";
import { review, state, update } from "./state.js";
import { setUpToolbar, showToolbar } from "./toolbar.js";
import { advance, setUpTransport, showTransport } from "./transport.js";
import { moveWalker } from "./walk.js";

/** A tab in the background gets no frames; its replay must not leap on its return. */
const LONGEST_FRAME_SECONDS = 0.25;
let lastFrame = 0;

function showAll() {
    const moment = currentMoment();
    drawRadar(moment);
    showHud(moment);
    showToolbar(moment.players);
    showTransport();
    showRounds();
    showNotebook();
}

/** @param {number} milliseconds */
function onFrame(milliseconds) {
    requestAnimationFrame(onFrame);
    const seconds = Math.min((milliseconds - lastFrame) / 1000, LONGEST_FRAME_SECONDS);
    lastFrame = milliseconds;
    if (state.playing) advance(seconds);
    moveWalker(heldKeys, seconds);
    if (!state.stale) return;
    state.stale = false;
    showAll();
}

setUpNotebook();
document.title = [review.teams.join(" vs "), review.recording.map].filter(Boolean).join(" · ");
byId("subtitle").textContent = review.perspective ? `Only what ${review.perspective} saw` : "Match review";
setUpRounds();
setUpTransport();
setUpToolbar();
setUpOverlays();
setUpKeys();
setUpPointer();
setUpLinks();
new ResizeObserver(() => update()).observe(byId("stage"));
requestAnimationFrame(onFrame);
