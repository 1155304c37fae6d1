// Play, the keyboard, and a phone.

/** @import { Page } from "puppeteer-core" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
    becomes,
    drawn,
    inBrowser,
    onSample,
    picture,
    pixelsOf,
    pressWith,
    samplePage,
    textOf,
    textsOf,
    timeShown,
} from "./pages.js";

/** @param {Page} page */
const focusedId = (page) => page.evaluate(() => document.activeElement?.id);

/** Those that are not wholly in the window, or lie under something else. @param {Page} page @param {string} selector */
async function outOfSight(page, selector) {
    await drawn(page);
    return page.$$eval(selector, (all) =>
        all
            .filter((one) => {
                const { left, top, right, bottom } = one.getBoundingClientRect();
                const onTop = one.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
                return !onTop || left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
            })
            .map(({ id }) => id),
    );
}

export function testControls() {
    test(
        "space plays and pauses, and arrows step",
        onSample("#t=10", async (page) => {
            await page.keyboard.press("ArrowRight");
            assert.equal((await timeShown(page)).toFixed(2), "10.10");
            await pressWith(page, "Shift", "ArrowLeft");
            assert.equal((await timeShown(page)).toFixed(2), "5.10");
            await page.keyboard.press(" ");
            await becomes(async () => (await timeShown(page)) > 5.5, true);
            await page.keyboard.press(" ");
            const paused = await timeShown(page);
            await sleep(200);
            assert.equal(await timeShown(page), paused);
        }),
    );

    test(
        "speed goes up to eight, and play goes on into the next round",
        onSample("#t=60", async (page) => {
            for (let press = 0; press < 5; press++) await page.keyboard.press("+");
            await page.click("#play");
            await becomes(() => textsOf(page, "#round-title, #speed"), ["Round 2", "8"]);
        }),
    );

    test(
        "a mark on the timeline goes to just before it",
        onSample("", async (page) => {
            assert.equal((await page.$$("#marks .kill")).length, 9);
            await page.click("#marks .planted");
            assert.ok(
                Math.abs((await timeShown(page)) - (48.84 - 16.18 - 2)) < 0.3,
                "the server logged the plant at 48.84",
            );
        }),
    );

    test(
        "Q shows the scoreboard and Tab the whole map, while they are held",
        onSample("#t=10", async (page) => {
            await page.keyboard.down("q");
            assert.equal((await textsOf(page, "#stats td:first-child")).length, 10);
            await page.keyboard.up("q");
            assert.deepEqual(await textsOf(page, "#stats"), []);
            const whole = await picture(page);
            await page.click("#zoom-in");
            const zoomed = await picture(page);
            assert.notEqual(zoomed, whole);
            await page.keyboard.down("Tab");
            await becomes(() => picture(page), whole);
            await page.keyboard.up("Tab");
            assert.equal(await picture(page), zoomed);
            assert.equal(await focusedId(page), "");
        }),
    );

    test(
        "Tab moves the focus while zoomed in, and Space presses the focused button",
        onSample("#t=10&zoom=3", async (page) => {
            await page.focus("#play");
            await page.keyboard.press("Tab");
            assert.equal(await focusedId(page), "step-on");
            await page.keyboard.press(" ");
            assert.equal((await timeShown(page)).toFixed(2), "10.10");
            assert.equal(await page.$("#play.playing"), null);
        }),
    );

    test(
        "after a click on a round, Space plays it",
        onSample("", async (page) => {
            await page.click("#round-list li:nth-child(2) button");
            await page.keyboard.press(" ");
            await page.waitForSelector("#play.playing");
            assert.equal(await textOf(page, "#round-title"), "Round 2");
        }),
    );

    test("a phone fits the score, the map and Play either way up, and keeps the score in sight", () =>
        inBrowser(async (open) => {
            const page = await open(`${samplePage}#t=20`);
            for (const [width, height] of [
                [360, 640],
                [740, 320],
                [568, 320],
            ]) {
                await page.setViewport({ width, height });
                await page.evaluate(() => scrollTo(0, 0));
                assert.deepEqual(
                    await outOfSight(page, ".score, #clock, #radar, #transport > button, #seek"),
                    [],
                    `${width}`,
                );
                assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
                assert.ok((await pixelsOf(page, "ct")).count > 0);
                await page.click("#step-back");
                await page.evaluate(() => scrollTo(0, 700));
                assert.deepEqual(await outOfSight(page, ".score, #clock"), [], `${width}, scrolled`);
            }
            assert.equal((await timeShown(page)).toFixed(2), "19.70");
        }));
}
