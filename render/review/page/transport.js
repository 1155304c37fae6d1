// Play, speed and the timeline of the round.

import { byId, clockText, element, fillSelect, icon, outdated, sideName } from "./dom.js";
import { currentFilm } from "./film.js";
import { stepRound } from "./rounds.js";
import { SPEEDS, clamp, currentClip, review, seek, state, togglePlay, update } from "./state.js";

/** A click on a mark goes to just before it, to show how it came about. */
const RUN_UP_SECONDS = 2;

/** @param {number} time */
function percentOfClip(time) {
    const { from, to } = currentClip();
    return clamp((time - from) / (to - from), 0, 1) * 100;
}

/** @param {string} kind @param {number} from @param {number} to */
function stretch(kind, from, to) {
    const bar = element("span", `stretch ${kind}`);
    Object.assign(bar.style, {
        left: `${percentOfClip(from)}%`,
        width: `${percentOfClip(to) - percentOfClip(from)}%`,
    });
    return bar;
}

/** @param {number} index an icon @param {string} className @param {string} title @param {number} time */
function timelineMark(index, className, title, time) {
    const mark = icon(index, className, title);
    if (!mark || time < currentClip().from || time > currentClip().to) return [];
    mark.style.left = `${percentOfClip(time)}%`;
    mark.onclick = () => seek(time - RUN_UP_SECONDS);
    return [mark];
}

function showMarks() {
    const { from, to, round } = currentClip();
    const planted = round?.plant_time ?? null;
    const kills = currentFilm().kills.flatMap((kill) => {
        const title = kill.killer ? `${kill.killer} kills ${kill.victim}` : `${kill.victim} dies`;
        return timelineMark(review.icons.skull, `kill ${sideName(kill.victimSide)}`, title, kill.time);
    });
    const plant =
        planted === null
            ? []
            : [
                  stretch("planted", planted, round?.end ?? to),
                  ...timelineMark(review.icons.bomb, "plant", "Bomb planted", planted),
              ];
    byId("marks").replaceChildren(
        stretch("", from, to),
        stretch("freeze", from, round?.freeze_end ?? from),
        ...kills,
        ...plant,
    );
    Object.assign(byId("seek"), { min: from, max: to });
}

export function showTransport() {
    if (outdated("marks", [state.clip, state.view])) showMarks();
    byId("seek", HTMLInputElement).value = String(state.time);
    byId("speed", HTMLSelectElement).value = String(state.speed);
    byId("play").classList.toggle("playing", state.playing);
    if (outdated("position", Math.floor(state.time))) byId("position").textContent = clockText(state.time);
}

/** Plays on into the next listed round. @param {number} seconds on the wall clock */
export function advance(seconds) {
    if (state.time < currentClip().to) seek(state.time + seconds * state.speed);
    else if (!stepRound(1)) update({ playing: false });
}

export function setUpTransport() {
    const slider = byId("seek", HTMLInputElement);
    fillSelect(
        "speed",
        SPEEDS.map((value) => [value, `${value}×`]),
    );
    slider.oninput = () => seek(Number(slider.value));
    byId("position").title = "Time in the recording";
    byId("play").onclick = togglePlay;
    byId("previous").onclick = () => stepRound(-1);
    byId("next").onclick = () => stepRound(1);
}
