// Walk mode: a marker that moves from spot to spot along the links that the program found.

/** @import { Camera } from "./camera.js" */
/** @import { Point, Row } from "./types.js" */
import { toWorld, within } from "./camera.js";
import { currentGround } from "./ground.js";
import { unpackSeries } from "./series.js";
import { ALL_FLOORS, clamp, state, update } from "./state.js";

const WALK_UNITS_PER_SECOND = 250;
const DROP_REACH_UNITS = 64;

/** @type {Point | null} */
let walkerTarget = null;

/** A link is the distance, in this list, to the neighbouring spot; 0 if one cannot go that way. */
function walkableSpots() {
    const ground = currentGround();
    if (!ground) return [];
    return (ground.spots ??= unpackSeries(ground.packed.spots, ground.packed.spotFields));
}

/** His eyes, and the floor that he stands on. */
export function walkerPlace() {
    if (!state.walker) return null;
    const { z, layer } = walkableSpots()[state.walker.spot];
    return { ...state.walker, z: z + (currentGround()?.packed.eyes ?? 0), layer };
}

/** On the floor that the panel under the pointer shows, else the highest. @param {Camera} camera @param {Point} screen */
export function dropWalker(camera, screen) {
    const point = toWorld(camera, screen);
    const inPanel = (/** @type {{dx: number, dy: number}} */ { dx, dy }) => ({
        x: point.x - dx,
        y: point.y - dy,
    });
    const panel =
        camera.panels.find((one) => one.inset && within(one.bounds, inPanel(one))) ?? camera.panels[0];
    const { x, y } = inPanel(panel);
    const cell = currentGround()?.packed.cell ?? 0;
    const spots = walkableSpots();
    const cells = (/** @type {Row} */ spot) => Math.round(Math.hypot(spot.x - x, spot.y - y) / cell / 2);
    const elsewhere = (/** @type {Row} */ spot) =>
        Number(panel.layer !== ALL_FLOORS && spot.layer !== panel.layer);
    const near = spots.filter((spot) => Math.hypot(spot.x - x, spot.y - y) < DROP_REACH_UNITS);
    const [best] = near.sort((a, b) => elsewhere(a) - elsewhere(b) || cells(a) - cells(b) || b.z - a.z);
    walkerTarget = null;
    if (best)
        update({ walker: { x: best.x, y: best.y, spot: spots.indexOf(best), yaw: state.walker?.yaw ?? 90 } });
}

/** @param {Point} target */
export function aimWalker(target) {
    walkerTarget = target;
    if (state.walker)
        state.walker.yaw = (Math.atan2(target.y - state.walker.y, target.x - state.walker.x) * 180) / Math.PI;
    update();
}

/** He stops at the middle of a spot that has no link onward.
 * @param {NonNullable<typeof state.walker>} walker @param {"x" | "y"} axis @param {number} units at most half a cell */
function slideWalker(walker, axis, units) {
    const spots = walkableSpots();
    const spot = spots[walker.spot];
    const [back, forth] = axis === "x" ? [spot.west, spot.east] : [spot.south, spot.north];
    const link = units > 0 ? forth : back;
    const offset = walker[axis] - spot[axis];
    const moved = link
        ? offset + units
        : units > 0
          ? Math.min(offset + units, Math.max(offset, 0))
          : Math.max(offset + units, Math.min(offset, 0));
    walker[axis] = spot[axis] + moved;
    if (link && Math.abs(walker[axis] - spots[walker.spot + link][axis]) < Math.abs(moved))
        walker.spot += link;
}

/** @param {Set<string>} keys those held @param {number} seconds */
export function moveWalker(keys, seconds) {
    const { walker } = state;
    const way = {
        x: Number(keys.has("KeyD")) - Number(keys.has("KeyA")),
        y: Number(keys.has("KeyW")) - Number(keys.has("KeyS")),
    };
    if (!walker || (!way.x && !way.y)) return;
    const stride = (currentGround()?.packed.cell ?? 1) / 4;
    for (let left = (WALK_UNITS_PER_SECOND * seconds) / Math.hypot(way.x, way.y); left > 0; left -= stride) {
        if (way.x) slideWalker(walker, "x", way.x * clamp(left, 0, stride));
        if (way.y) slideWalker(walker, "y", way.y * clamp(left, 0, stride));
    }
    if (walkerTarget) aimWalker(walkerTarget);
    update();
}
