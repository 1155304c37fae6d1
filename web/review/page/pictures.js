// The theme's colours and the embedded images, ready for the canvas. An image is missing until it is decoded.

/** @import { Picture } from "./types.js" */
import { review, update } from "./state.js";

/** @type {Map<string, HTMLImageElement>} */
const decodedImages = new Map();
/** @type {Map<Picture | string, HTMLCanvasElement>} */
const composedImages = new Map();
/** @type {Map<string, string>} */
const themeColours = new Map();

/** Goes up whenever one more image can be drawn. */
export let imagesReady = 0;

/** @param {string} name such as "t" or "bomb" */
export function colour(name) {
    if (!themeColours.has(name))
        themeColours.set(name, getComputedStyle(document.body).getPropertyValue(`--${name}`).trim());
    return themeColours.get(name) ?? "";
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
    const context = canvas.getContext("2d");
    if (!context) throw new Error("this browser cannot draw on a canvas");
    return context;
}

/** @param {string} url */
function decoded(url) {
    let image = decodedImages.get(url);
    if (!image) {
        image = new Image();
        image.onload = () => {
            imagesReady++;
            update();
        };
        image.src = url;
        decodedImages.set(url, image);
    }
    return image.complete && image.naturalWidth ? image : null;
}

/** @param {Picture | string} key @param {HTMLImageElement} mask @param {(context: CanvasRenderingContext2D) => void} fill */
function masked(key, mask, fill) {
    let canvas = composedImages.get(key);
    if (!canvas) {
        canvas = Object.assign(document.createElement("canvas"), { width: mask.width, height: mask.height });
        const context = contextOf(canvas);
        context.drawImage(mask, 0, 0);
        context.globalCompositeOperation = "source-in";
        fill(context);
        composedImages.set(key, canvas);
    }
    return canvas;
}

/** @param {Picture} picture @param {string} mode */
export function mapImage(picture, mode) {
    const flat = decoded(picture.flat);
    if (mode === "flat" || !picture.textured) return flat;
    const textured = decoded(picture.textured);
    return flat && textured && masked(picture, flat, (context) => context.drawImage(textured, 0, 0));
}

/** @param {number} index @param {string} colourName */
export function iconImage(index, colourName) {
    const mask = review.icons.images[index] ? decoded(review.icons.images[index].url) : null;
    if (!mask) return null;
    return masked(`${index} ${colourName}`, mask, (context) => {
        context.fillStyle = colour(colourName);
        context.fillRect(0, 0, mask.width, mask.height);
    });
}
