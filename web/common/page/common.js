// What the review page, the scouting report and the app all use.

/** @typedef {Node | string | null | undefined | false} Child what is not a node or a text is left out */

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id @param {new () => T} [kind] @returns {T}
 */
export function byId(id, kind) {
    const found = document.getElementById(id);
    if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page has no fitting #${id}`);
    return /** @type {T} */ (found);
}

/** Text only ever enters the document as text, never as markup, because players choose their own names.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {...Child} children */
export function element(tag, className, ...children) {
    const made = document.createElement(tag);
    made.className = className;
    for (const child of children) if (child) made.append(child);
    return made;
}

const TOAST_LEAST_MILLISECONDS = 3500;
const TOAST_MILLISECONDS_PER_LETTER = 80;
let toastTimer = 0;

/** Shows a short message in #toast, for as long as it takes to read. @param {string} text */
export function toast(text) {
    const box = byId("toast");
    box.textContent = text;
    box.hidden = false;
    clearTimeout(toastTimer);
    const milliseconds = Math.max(TOAST_LEAST_MILLISECONDS, text.length * TOAST_MILLISECONDS_PER_LETTER);
    toastTimer = window.setTimeout(() => (box.hidden = true), milliseconds);
}

/** As m:ss or h:mm:ss, rounded down, as in a video. @param {number} seconds */
export function clockText(seconds) {
    const twoDigits = (/** @type {number} */ count) => String(Math.floor(count) % 60).padStart(2, "0");
    const minutes = Math.floor(seconds / 60);
    const hours = Math.floor(minutes / 60);
    return `${hours > 0 ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds)}`;
}

/** "1 round", "2 rounds". @param {number} count @param {string} noun */
export const counted = (count, noun, plural = `${noun}s`) => `${count} ${count === 1 ? noun : plural}`;

const THOUSANDS = new Intl.NumberFormat("en-US");

/** @param {number} amount */
export const dollarsText = (amount) => `$${THOUSANDS.format(amount)}`;

/** Joins the sentences that apply. @param {...(string | null | false)} parts */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** Downloads a copy of a page that is one file.
 * @param {Element} root the page as it was before any script changed it @param {string} fileName */
export function downloadPage(root, fileName) {
    const file = new Blob(["<!doctype html>\n", root.outerHTML], { type: "text/html" });
    Object.assign(element("a", ""), { href: URL.createObjectURL(file), download: fileName }).click();
}
