// Where the world lands on the canvas. Insets lie beside the map, in the same plane, so they zoom with it.

/** @import { Atlas, Bounds, Point } from "./types.js" */
import { ALL_FLOORS, clamp, currentAtlas, state, update } from "./state.js";

/**
 * @typedef {{bounds: Bounds, layer: number, inset: boolean, dx: number, dy: number}} Panel
 * @typedef {{width: number, height: number, scale: number, centre: Point, panels: Panel[]}} Camera
 */

const INSET_GAP_UNITS = 170;
const MARGIN_PIXELS = 14;
export const MOST_ZOOM = 12;

/** @param {Atlas} atlas @param {boolean} beside left of the map, clear of the kill feed, or else below it @returns {Panel[]} */
function placeInsets(atlas, beside) {
    const [west, south, east, north] = atlas.picture.bounds;
    const lengths = atlas.insets.map(
        ({ bounds }) => (beside ? bounds[3] - bounds[1] : bounds[2] - bounds[0]) + INSET_GAP_UNITS,
    );
    let along = -(lengths.reduce((sum, length) => sum + length, 0) - INSET_GAP_UNITS) / 2;
    return atlas.insets.map(({ layer, bounds }, index) => {
        const left = beside ? west - INSET_GAP_UNITS - (bounds[2] - bounds[0]) : (west + east) / 2 + along;
        const top = beside ? (south + north) / 2 - along : south - INSET_GAP_UNITS;
        along += lengths[index];
        return { bounds, layer, inset: true, dx: left - bounds[0], dy: top - bounds[3] };
    });
}

/** @param {Panel[]} panels @param {number} width @param {number} height @returns {Camera} */
function fitPanels(panels, width, height) {
    const xs = panels.flatMap(({ bounds, dx }) => [bounds[0] + dx, bounds[2] + dx]);
    const ys = panels.flatMap(({ bounds, dy }) => [bounds[1] + dy, bounds[3] + dy]);
    const [west, south, east, north] = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    const scale = Math.min(
        (width - 2 * MARGIN_PIXELS) / (east - west),
        (height - 2 * MARGIN_PIXELS) / (north - south),
    );
    return {
        width,
        height,
        scale: Math.max(scale, 1e-4),
        centre: { x: (west + east) / 2, y: (south + north) / 2 },
        panels,
    };
}

/** @param {number} width @param {number} height @param {number} floor @returns {Camera} */
export function aimCamera(width, height, floor) {
    const atlas = currentAtlas();
    const main = { bounds: atlas.picture.bounds, layer: floor, inset: false, dx: 0, dy: 0 };
    const layouts = floor === ALL_FLOORS ? [placeInsets(atlas, true), placeInsets(atlas, false)] : [[]];
    const fits = layouts.map((insets) => fitPanels([main, ...insets], width, height));
    const whole = fits.reduce((best, fit) => (fit.scale > best.scale ? fit : best));
    return state.wholeMap
        ? whole
        : { ...whole, scale: whole.scale * state.zoom, centre: state.centre ?? whole.centre };
}

/** @param {Camera} camera @param {Panel} panel @param {Point} world @returns {Point} */
export function toScreen(camera, panel, world) {
    return {
        x: camera.width / 2 + (world.x + panel.dx - camera.centre.x) * camera.scale,
        y: camera.height / 2 - (world.y + panel.dy - camera.centre.y) * camera.scale,
    };
}

/** The point in the main panel's coordinates. @param {Camera} camera @param {Point} screen @returns {Point} */
export function toWorld(camera, screen) {
    return {
        x: camera.centre.x + (screen.x - camera.width / 2) / camera.scale,
        y: camera.centre.y - (screen.y - camera.height / 2) / camera.scale,
    };
}

/** @param {Camera} camera @param {Panel} panel @param {Bounds} bounds @returns {[number, number, number, number]} */
export function screenRectangle(camera, panel, [west, south, east, north]) {
    const corner = toScreen(camera, panel, { x: west, y: north });
    return [corner.x, corner.y, (east - west) * camera.scale, (north - south) * camera.scale];
}

/** @param {Bounds} bounds @param {Point} point */
export function within([west, south, east, north], { x, y }) {
    return x >= west && x <= east && y >= south && y <= north;
}

/** Keeps what lies under `screen` where it is. @param {Camera} camera @param {number} factor @param {Point} [screen] */
export function zoomBy(camera, factor, screen) {
    const zoom = clamp(state.zoom * factor, 1, MOST_ZOOM);
    const anchor = screen ? toWorld(camera, screen) : camera.centre;
    const shrink = state.zoom / zoom;
    const centre = {
        x: anchor.x + (camera.centre.x - anchor.x) * shrink,
        y: anchor.y + (camera.centre.y - anchor.y) * shrink,
    };
    update({ zoom, centre: zoom > 1 ? centre : null });
}
