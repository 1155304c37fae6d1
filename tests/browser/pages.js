// Review pages of the sample match, and ways to look at them as a user does.

/** @import { Browser, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

export const folder = mkdtempSync(join(tmpdir(), "demradar-browser-"));
export const SAMPLE = "samples/match.dem";

/** @param {string} name @param {string} demo @param {...string} options @returns {string} its address */
export function writeReview(name, demo, ...options) {
    const path = join(folder, name);
    execFileSync(
        process.env.DEMRADAR ?? "build/demradar",
        ["review", demo, "--game", "samples", "-o", path, ...options],
        { stdio: "pipe" },
    );
    return pathToFileURL(path).href;
}

/** The sample with other names, each padded to the old one's length. @param {Record<string, string>} names */
export function renamedSample(names) {
    let bytes = readFileSync(SAMPLE, "latin1");
    for (const [old, name] of Object.entries(names))
        bytes = bytes.replaceAll(old, () => name.padEnd(old.length, "_"));
    writeFileSync(join(folder, "renamed.dem"), bytes, "latin1");
    return join(folder, "renamed.dem");
}

/** Waits until what was just done has been drawn. @param {Page} page */
export const drawn = (page) =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/** Runs `use` on the page in a browser that remembers nothing. Any error or request for another file fails the test.
 * @param {Browser} browser @param {string} address @param {(page: Page) => Promise<void>} use */
export async function visit(browser, address, use, viewport = { width: 1366, height: 768 }) {
    const context = await browser.newContext({ viewport, offline: true });
    const page = await context.newPage();
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
        "request",
        (request) =>
            request.isNavigationRequest() ||
            /^(data|blob):/.test(request.url()) ||
            faults.push(request.url()),
    );
    try {
        await page.goto(address);
        await page.waitForSelector(".player");
        await use(page);
    } finally {
        await context.close();
        assert.deepEqual(faults, []);
    }
}

/** @param {Page} page */
export async function timeShown(page) {
    await drawn(page);
    return Number(await page.inputValue("#seek"));
}

/** The radar once it has stopped changing. @param {Page} page */
export async function picture(page) {
    for (let last = ""; ;) {
        await page.waitForTimeout(150);
        await drawn(page);
        const now = await page
            .locator("#radar")
            .evaluate((/** @type {HTMLCanvasElement} */ canvas) => canvas.toDataURL());
        if (now === last) return now;
        last = now;
    }
}

/** The radar's pixels that have one of the theme's colours: how many, and their middle.
 * @param {Page} page @param {string} name or "greenish", for what the walker's cone tints on the grey flat map */
export async function pixelsOf(page, name) {
    await drawn(page);
    return page.locator("#radar").evaluate((/** @type {HTMLCanvasElement} */ canvas, wanted) => {
        const colour = parseInt(getComputedStyle(canvas).getPropertyValue(`--${wanted}`).trim().slice(1), 16);
        const data = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
        const found = { count: 0, x: 0, y: 0 };
        for (let at = 0; at < data.length; at += 4) {
            const [red, green, blue] = [data[at], data[at + 1], data[at + 2]];
            const fits =
                wanted === "greenish"
                    ? green > Math.max(red, blue) + 20
                    : ((red << 16) | (green << 8) | blue) === colour;
            if (!fits) continue;
            found.count++;
            found.x += (at / 4) % canvas.width;
            found.y += Math.floor(at / 4 / canvas.width);
        }
        return { count: found.count, x: found.x / found.count, y: found.y / found.count };
    }, name);
}

/** Moves the mouse to the radar's middle, plus an offset in pixels. @param {Page} page */
export async function pointAt(page, dx = 0, dy = 0) {
    const box = await page.locator("#radar").boundingBox();
    assert.ok(box);
    await page.mouse.move(box.x + box.width / 2 + dx, box.y + box.height / 2 + dy);
}

/** @param {Page} page */
export async function listedRounds(page) {
    await drawn(page);
    return (await page.locator("#round-list .badge b").allTextContents()).join(" ");
}
