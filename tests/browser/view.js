// The view holds: through links, reloads, other windows and slips of the hand.

/** @import { Page } from "puppeteer-core" */
import assert from "node:assert/strict";
import { test } from "node:test";
import {
    becomes,
    choose,
    drag,
    drawn,
    listedRounds,
    onSample,
    picture,
    pixelsOf,
    pointAt,
    reload,
    samplePage,
    textOf,
    textsOf,
    timeShown,
} from "./pages.js";

/** @param {Page} page */
async function copyLink(page) {
    await page.click("#copy-link");
    return page.evaluate(() => location.href);
}

export function testView() {
    test(
        "each choice changes the picture, and a copied link brings it back",
        onSample("#t=20", async (page, open) => {
            const seen = new Set([await picture(page)]);
            const choices = [
                () => page.click("#mode [value=flat]"),
                () => choose(page, "#floor", "Lower"),
                () => choose(page, "#view", "NORTH"),
                () => choose(page, "#follow", "Ash"),
            ];
            for (const make of choices) {
                await make();
                seen.add(await picture(page));
            }
            assert.equal(seen.size, choices.length + 1);
            const chosen = await textsOf(page, "#toolbar select, #mode [aria-pressed=true]");
            const other = await open(await copyLink(page));
            assert.deepEqual(await textsOf(other, "#toolbar select, #mode [aria-pressed=true]"), chosen);
            const [here, there] = [
                await pixelsOf(other, "ct"),
                await page.bringToFront().then(() => pixelsOf(page, "ct")),
            ];
            assert.ok(Math.hypot(here.x - there.x, here.y - there.y) < 2);
        }),
    );

    // Only an inset shows site A while all floors are shown.
    test(
        "a zoom into an inset holds in another window, on that floor and in walk mode",
        onSample("#t=3&mode=flat&x=0&y=192&w=1500&h=1100&on=2", async (page, open) => {
            /** @param {Page} tab @param {string} when */
            const assertShowsA = async (tab, when) => {
                await picture(tab);
                const { count } = await pixelsOf(tab, "bomb");
                assert.ok(
                    count > 100 && (await pixelsOf(tab, "map")).count > 40000,
                    `${when}: ${count} pixels`,
                );
            };
            await pointAt(page);
            await page.mouse.wheel({ deltaY: -300 });
            await assertShowsA(page, "at first");
            const link = await copyLink(page);
            assert.match(link, /on=2/);
            const phone = await open(link, { viewport: { width: 500, height: 900 } });
            await assertShowsA(phone, "upright");
            await phone.setViewport({ width: 900, height: 400 });
            await assertShowsA(phone, "turned");
            await choose(phone, "#floor", "Upper");
            await assertShowsA(phone, "on its floor");
            await page.bringToFront();
            await page.keyboard.press("m");
            await drag(page, [-100, -60]);
            await pointAt(page, -100, -200); // so that his cone does not tint the letter
            await assertShowsA(page, "walking");
        }),
    );

    test(
        "a link to a round's first or last instant opens that round",
        onSample("#t=130", async (page, open) => {
            for (const key of /** @type {const} */ (["Home", "End"])) {
                await page.bringToFront();
                await page.focus("#seek");
                await page.keyboard.press(key);
                const time = await timeShown(page);
                const other = await open(await copyLink(page));
                assert.deepEqual(
                    [await textOf(other, "#round-title"), await timeShown(other)],
                    ["Round 3", time],
                );
            }
        }),
    );

    test(
        "a reload keeps the place",
        onSample("", async (page) => {
            await choose(page, "#filter-result", "Won");
            await choose(page, "#filter-side", "As CT");
            await choose(page, "#floor", "Upper");
            await page.click("#next");
            const time = await timeShown(page);
            await becomes(() => page.evaluate(() => location.hash.startsWith("#t=17")), true);
            await reload(page);
            assert.deepEqual(
                [await timeShown(page), await textOf(page, "#floor"), await listedRounds(page)],
                [time, "2", "1 4"],
            );
        }),
    );

    test(
        "a slip of the hand keeps Follow, and a drag that ends it keeps the floor",
        onSample("#t=20", async (page) => {
            await choose(page, "#follow", "Ash");
            const [floor, follow] = await textsOf(page, "#floor, #follow");
            await drag(page, [0, 0], [4, 3]);
            assert.deepEqual(await textsOf(page, "#floor, #follow"), [floor, follow]);
            await drag(page, [0, 0], [60, 0]);
            assert.deepEqual(await textsOf(page, "#floor, #follow"), [floor, "-1"]);
            assert.notEqual(floor, "-1");
        }),
    );

    test(
        "neither a drag nor a link takes the map out of sight",
        onSample("#t=20&x=1400&y=-1200&w=400&h=300", async (page, open) => {
            for (let times = 0; times < 4; times++) await drag(page, [300, 250], [-300, -250]);
            assert.ok((await pixelsOf(page, "map")).count > 5000);
            const lost = await open(`${samplePage}#t=20&x=90000&y=90000&w=400&h=300`);
            await picture(lost);
            assert.ok((await pixelsOf(lost, "map")).count > 5000);
        }),
    );

    test(
        "no mark on the timeline covers another, however little room there is",
        onSample("", async (page) => {
            for (const width of ["400px", "90px"]) {
                await page.$eval(
                    "div#timeline",
                    (timeline, basis) => (timeline.style.flex = `0 0 ${basis}`),
                    width,
                );
                await drawn(page);
                await drawn(page);
                const marks = await page.$$eval("#marks button", (all) =>
                    all.map((mark) => ({
                        ...mark.getBoundingClientRect().toJSON(),
                        count: mark.title.split("\n").length,
                    })),
                );
                assert.equal(
                    marks.reduce((sum, { count }) => sum + count, 0),
                    11,
                    "nine kills, the plant and the defuse",
                );
                assert.ok(marks.slice(1).every(({ left }, before) => left > marks[before].right - 0.1));
            }
        }),
    );
}
