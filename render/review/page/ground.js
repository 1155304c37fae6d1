// The map's walls and walkable spots, and view cones clipped by those walls.

/** @import { PackedGround, Point, Row } from "./types.js" */
import { unpackSeries } from "./series.js";
import { currentAtlas, review } from "./state.js";

/** @typedef {{packed: PackedGround, walls: Row[], spots: Row[] | null}} Ground */

const CONE_UNITS_PER_RAY = 12;
const CONE_LEAST_RAYS = 48;

/** @type {Ground | null} */
let unpackedGround = null;

export function currentGround() {
    const packed = currentAtlas().ground;
    if (!packed) return null;
    if (unpackedGround?.packed !== packed)
        unpackedGround = { packed, walls: unpackSeries(packed.walls, packed.wallFields), spots: null };
    return unpackedGround;
}

/** @param {Point & {z: number}} eyes @param {number} reach */
function wallsAround({ x, y, z }, reach) {
    return (currentGround()?.walls ?? []).filter(
        (wall) =>
            wall.low <= z &&
            z < wall.high &&
            Math.min(wall.ax, wall.bx) < x + reach &&
            Math.max(wall.ax, wall.bx) > x - reach &&
            Math.min(wall.ay, wall.by) < y + reach &&
            Math.max(wall.ay, wall.by) > y - reach,
    );
}

/** @param {Point} from @param {Point} way a unit vector @param {Row[]} walls @param {number} reach */
function distanceToWall(from, way, walls, reach) {
    let nearest = reach;
    for (const { ax, ay, bx, by } of walls) {
        const cross = way.x * (by - ay) - way.y * (bx - ax);
        const along = ((ax - from.x) * way.y - (ay - from.y) * way.x) / cross;
        const distance = ((ax - from.x) * (by - ay) - (ay - from.y) * (bx - ax)) / cross;
        if (along >= 0 && along <= 1 && distance >= 0 && distance < nearest) nearest = distance;
    }
    return nearest;
}

/** The far edge of a view cone. @param {Point & {z: number, yaw: number}} eyes @param {number} reach @returns {Point[]} */
export function conePoints(eyes, reach) {
    const walls = wallsAround(eyes, reach);
    const rays = Math.max(CONE_LEAST_RAYS, Math.round(reach / CONE_UNITS_PER_RAY));
    return Array.from({ length: rays + 1 }, (_, ray) => {
        const angle = ((eyes.yaw + review.legend.coneHalfDegrees * ((2 * ray) / rays - 1)) * Math.PI) / 180;
        const way = { x: Math.cos(angle), y: Math.sin(angle) };
        const distance = distanceToWall(eyes, way, walls, reach);
        return { x: eyes.x + way.x * distance, y: eyes.y + way.y * distance };
    });
}
