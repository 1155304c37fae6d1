// Drawing in one panel of the radar.

/** @import { Camera, Panel } from "./camera.js" */
/** @import { Spot } from "./samples.js" */
/** @import { Point } from "./types.js" */
import { toScreen, within } from "./camera.js";
import { colour, iconImage } from "./pictures.js";
import { ALL_FLOORS, currentAtlas } from "./state.js";

/** @typedef {{context: CanvasRenderingContext2D, camera: Camera, panel: Panel, radius: number}} Pen `radius` is a marker's */

export const OTHER_FLOOR_OPACITY = 0.4;
export const FULL_TURN = 2 * Math.PI;
const CANVAS_FONT = 'Inter, system-ui, "Segoe UI", sans-serif';

/** @param {Pen} pen @param {Point} world */
export const onScreen = (pen, world) => toScreen(pen.camera, pen.panel, world);

/** 1 if the spot lies above what the panel shows, -1 if below, else 0. @param {Pen} pen @param {Spot} spot */
export function floorOffset({ panel }, spot) {
    if (!panel.inset && panel.layer !== ALL_FLOORS) return Math.sign(spot.layer - panel.layer);
    const isHidden = (spot.covered >> panel.index) & 1;
    return isHidden ? Math.sign(spot.layer - (panel.inset ?? currentAtlas()).layer) : 0;
}

/** What stands on ground that is shown is drawn in full. @param {Pen} pen @param {Spot} spot */
export function opacityAt(pen, spot) {
    if (floorOffset(pen, spot) === 0) return 1;
    return pen.panel.inset ? 0 : OTHER_FLOOR_OPACITY;
}

/** @param {Pen} pen @param {Spot} spot */
export const isShown = (pen, spot) =>
    !pen.panel.inset || (floorOffset(pen, spot) === 0 && within(pen.panel.bounds, spot));

/** @param {Pen} pen @param {Point} centre @param {number} radius @param {string | CanvasGradient} fill */
export function disc({ context }, centre, radius, fill) {
    context.beginPath();
    context.arc(centre.x, centre.y, radius, 0, FULL_TURN);
    context.fillStyle = fill;
    context.fill();
}

/** Clockwise from the top. @param {Pen} pen @param {Point} centre @param {number} radius @param {string} stroke @param {number} width */
export function ring({ context }, centre, radius, stroke, width, share = 1) {
    context.beginPath();
    context.arc(centre.x, centre.y, radius, -FULL_TURN / 4, FULL_TURN * (share - 1 / 4));
    Object.assign(context, { strokeStyle: stroke, lineWidth: width, lineCap: "butt" }).stroke();
}

/** @param {Pen} pen @param {Point[]} points */
export function tracePath({ context }, points) {
    context.beginPath();
    for (const { x, y } of points) context.lineTo(x, y);
}

/** @param {Pen} pen @param {Point[]} points @param {string} stroke @param {number} width */
export function polyline(pen, points, stroke, width) {
    tracePath(pen, points);
    Object.assign(pen.context, {
        strokeStyle: stroke,
        lineWidth: width,
        lineCap: "round",
        lineJoin: "round",
    }).stroke();
}

/** @param {Pen} pen @param {number} size in pixels */
export function setFont({ context }, size) {
    Object.assign(context, {
        font: `700 ${size}px ${CANVAS_FONT}`,
        textAlign: "center",
        textBaseline: "middle",
    });
}

/** Text with a dark edge, legible on any floor. @param {Pen} pen @param {string} text @param {Point} centre @param {string} fill */
export function caption({ context }, text, centre, fill) {
    Object.assign(context, { strokeStyle: colour("ink"), lineWidth: 3, lineJoin: "round", fillStyle: fill });
    context.strokeText(text, centre.x, centre.y);
    context.fillText(text, centre.x, centre.y);
}

/** An icon on a disc. @param {Pen} pen @param {number} index @param {Point} centre @param {number} radius @param {string} fill */
export function badge(pen, index, centre, radius, fill) {
    disc(pen, centre, radius + 1, colour("ink"));
    disc(pen, centre, radius, fill);
    const image = iconImage(index, "ink");
    if (!image) return;
    const height = radius * 1.3;
    const width = (height * image.width) / image.height;
    pen.context.drawImage(image, centre.x - width / 2, centre.y - height / 2, width, height);
}

/** Points to the floor that the spot is on, if it is another. @param {Pen} pen @param {Spot} spot */
export function floorArrow(pen, spot) {
    const way = -floorOffset(pen, spot);
    if (way === 0) return;
    const { x, y } = onScreen(pen, spot);
    const half = pen.radius * 0.45;
    const left = x - pen.radius * 1.9;
    pen.context.globalAlpha = 0.9;
    tracePath(pen, [
        { x: left - half, y: y - way * half },
        { x: left + half, y: y - way * half },
        { x: left, y: y + way * half },
    ]);
    pen.context.fillStyle = colour("text");
    pen.context.fill();
}
