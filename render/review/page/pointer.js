// Mouse and fingers on the radar.

/** @import { Point } from "./types.js" */
import { toWorld, zoomBy } from "./camera.js";
import { byId } from "./dom.js";
import { currentCamera } from "./radar.js";
import { NO_PLAYER, state, update } from "./state.js";
import { aimWalker, dropWalker } from "./walk.js";

const WHEEL_PIXELS_PER_DOUBLING = 350;
const WHEEL_PIXELS_PER_LINE = 30;

/** Those that are down, and where. @type {Map<number, Point>} */
const pointersDown = new Map();

/** @param {MouseEvent} event @returns {Point} */
function pointOf(event) {
    const { left, top } = byId("radar").getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
}

/** @param {Point} from @param {Point} to */
function pan(from, to) {
    const { centre, scale } = currentCamera();
    if (state.zoom > 1)
        update({
            follow: NO_PLAYER,
            centre: { x: centre.x - (to.x - from.x) / scale, y: centre.y + (to.y - from.y) / scale },
        });
}

/** @param {Point} from @param {Point} to @param {Point} other the finger that did not move */
function pinch(from, to, other) {
    const distance = (/** @type {Point} */ point) =>
        Math.max(Math.hypot(point.x - other.x, point.y - other.y), 1);
    zoomBy(currentCamera(), distance(to) / distance(from), other);
}

/** @param {PointerEvent} event */
function pressPointer(event) {
    if (event.button !== 0) return;
    const point = pointOf(event);
    byId("radar").setPointerCapture(event.pointerId);
    pointersDown.set(event.pointerId, point);
    if (pointersDown.size > 1) return;
    if (state.tool === "draw") update({ strokes: [...state.strokes, [toWorld(currentCamera(), point)]] });
    if (state.tool === "walk") dropWalker(currentCamera(), point);
}

/** @param {PointerEvent} event */
function movePointer(event) {
    const [from, to] = [pointersDown.get(event.pointerId), pointOf(event)];
    if (state.walker) aimWalker(toWorld(currentCamera(), to));
    if (!from) return;
    const other = [...pointersDown].find(([id]) => id !== event.pointerId);
    pointersDown.set(event.pointerId, to);
    if (other) pinch(from, to, other[1]);
    else if (state.tool === "pan") pan(from, to);
    else if (state.tool === "draw") {
        state.strokes.at(-1)?.push(toWorld(currentCamera(), to));
        update();
    }
}

/** @param {WheelEvent} event */
function turnWheel(event) {
    event.preventDefault();
    const pixels =
        event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_PIXELS_PER_LINE);
    zoomBy(currentCamera(), 2 ** (-pixels / WHEEL_PIXELS_PER_DOUBLING), pointOf(event));
}

export function setUpPointer() {
    const canvas = byId("radar");
    canvas.onpointerdown = pressPointer;
    canvas.onpointermove = movePointer;
    canvas.onpointerup = canvas.onpointercancel = (event) => pointersDown.delete(event.pointerId);
    canvas.addEventListener("wheel", turnWheel, { passive: false });
}
