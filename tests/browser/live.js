// The live overlay, as a browser source shows it.

/** @import { Page } from "puppeteer-core" */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { SAMPLE, becomes, browser, folder } from "./pages.js";
import { record, startLive } from "./proxy.js";

const PICTURE = ["--game", "samples", "--size", "640x360", "--transparent"];

/** Compares the canvas with /frame.png, drawn on a canvas of its own. @param {Page} page */
const compare = (page) =>
    page.evaluate(async () => {
        const shown = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
        const still = await createImageBitmap(await (await fetch("frame.png")).blob());
        if (shown.width !== still.width || shown.height !== still.height) return "another size";
        const copy = new OffscreenCanvas(still.width, still.height).getContext("2d");
        copy?.drawImage(still, 0, 0);
        const [ours, theirs] = [shown.getContext("2d"), copy].map(
            (context) => context?.getImageData(0, 0, still.width, still.height).data ?? [],
        );
        let solid = 0;
        for (let at = 0; at < ours.length; at += 4) {
            const alpha = theirs[at + 3];
            solid += Number(alpha === 255);
            // A browser rounds translucent colours in its own ways, by up to one level once multiplied out.
            const slack = alpha === 255 ? 0 : 256 / alpha + 1;
            if (
                ours[at + 3] !== alpha ||
                [0, 1, 2].some((i) => Math.abs(ours[at + i] - theirs[at + i]) > slack)
            )
                return `differs at pixel ${at / 4}`;
        }
        return solid > ours.length / 40 && theirs[3] === 0 ? "equal" : "empty or opaque";
    });

/** @param {string} address */
const stateAt = async (address) => (await fetch(`${address}state.json`)).json();

/** @param {Page} page */
const saysLost = (page) => page.$eval("#lost", (notice) => !(/** @type {HTMLElement} */ (notice).hidden));

export function testLive() {
    it("holds the very pixels of /frame.png, and finds the program again after a restart", async () => {
        const path = join(folder, "growing.dem");
        let live = await startLive(path, "--port", "0", ...PICTURE);
        const page = await browser.newPage();
        try {
            await page.goto(live.address);
            await record(readFileSync(SAMPLE), path, 85, 4);
            await becomes(async () => (await stateAt(live.address)).waiting, "Waiting for the recording");
            assert.ok((await stateAt(live.address)).time > 88);
            await becomes(() => compare(page), "equal");

            await live.stop();
            await becomes(() => saysLost(page), true);
            live = await startLive(path, "--port", new URL(live.address).port, ...PICTURE, "--hud", "none");
            await becomes(() => saysLost(page), false);
            await becomes(async () => (await stateAt(live.address)).waiting, "Waiting for the recording");
            await becomes(() => compare(page), "equal");
        } finally {
            await page.close();
            await live.stop();
        }
    });
}
