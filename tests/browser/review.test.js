/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "./browser.js";
import {
    SAMPLE,
    drawn,
    folder,
    listedRounds,
    picture,
    pixelsOf,
    pointAt,
    renamedSample,
    timeShown,
    visit,
    writeReview,
} from "./pages.js";

const browser = await launchBrowser();
const address = writeReview("match.html", SAMPLE);

/** @param {string} name @param {string} hash @param {(page: Page) => Promise<void>} use */
const onPage = (name, hash, use) => test(name, () => visit(browser, address + hash, use));

/** @param {Page} page @param {string} key @param {number} milliseconds */
const hold = (page, key, milliseconds) => page.keyboard.press(key, { delay: milliseconds });

describe("the review page", () => {
    after(async () => {
        await browser.close();
        rmSync(folder, { recursive: true });
    });

    onPage("space plays and pauses, and arrows step", "#t=10", async (page) => {
        await page.keyboard.press("ArrowRight");
        assert.equal((await timeShown(page)).toFixed(2), "10.10");
        await page.keyboard.press("Shift+ArrowLeft");
        assert.equal((await timeShown(page)).toFixed(2), "5.10");
        await page.keyboard.press("Space");
        await page.waitForSelector("#position:not(:text('0:05'))");
        await page.keyboard.press("Space");
        const paused = await timeShown(page);
        await page.waitForTimeout(200);
        assert.equal(await timeShown(page), paused);
    });

    onPage(
        "speed runs from a quarter to eight, and play goes on into the next round",
        "#t=60",
        async (page) => {
            assert.deepEqual(await page.locator("#speed option").allTextContents(), [
                "0.25×",
                "0.5×",
                "1×",
                "2×",
                "4×",
                "8×",
            ]);
            for (let press = 0; press < 5; press++) await page.keyboard.press("+");
            await page.click("#play");
            await page.waitForSelector("#round-title:text('Round 2')");
            assert.equal(await page.inputValue("#speed"), "8");
        },
    );

    onPage("the timeline marks the round's kills and its plant", "", async (page) => {
        assert.equal(await page.locator("#marks .kill").count(), 9);
        await page.click("#marks .plant");
        assert.ok(
            Math.abs((await timeShown(page)) - (48.84 - 16.18 - 2)) < 0.3,
            "the server logged the plant at 48.84",
        );
    });

    onPage("Q shows the scoreboard and Tab the whole map, while they are held", "#t=10", async (page) => {
        await page.keyboard.down("q");
        assert.equal(await page.locator("#stats td:first-child:visible").count(), 10);
        await page.keyboard.up("q");
        assert.ok(await page.isHidden("#stats"));
        const whole = await picture(page);
        await pointAt(page, 60, 40);
        await page.mouse.wheel(0, -500);
        const zoomed = await picture(page);
        assert.notEqual(zoomed, whole);
        await page.keyboard.down("Tab");
        assert.equal(await picture(page), whole);
        await page.keyboard.up("Tab");
        assert.equal(await picture(page), zoomed);
    });

    onPage("each choice changes the picture, and a copied link brings it back", "#t=20", async (page) => {
        const seen = new Set([await picture(page)]);
        const choices = [
            () => page.click("#mode [value=flat]"),
            () => page.selectOption("#floor", { index: 3 }),
            () => page.selectOption("#view", { label: "NORTH" }),
            () => page.selectOption("#follow", { label: "Ash" }),
        ];
        for (const choose of choices) {
            await choose();
            seen.add(await picture(page));
        }
        assert.equal(seen.size, choices.length + 1);
        await page.click("#copy-link");
        await visit(browser, page.url(), async (other) =>
            assert.ok((await picture(other)) === [...seen].at(-1)),
        );
    });

    onPage("a team's view hides the enemies that it does not see", "#t=8", async (page) => {
        assert.ok((await pixelsOf(page, "t")).count > 0);
        await page.selectOption("#view", { label: "NORTH" });
        assert.equal((await pixelsOf(page, "t")).count, 0);
        assert.ok((await pixelsOf(page, "ct")).count > 0);
    });

    onPage("a drawing stays until time moves", "#t=10", async (page) => {
        const clean = await picture(page);
        await page.keyboard.press("p");
        await pointAt(page);
        await page.mouse.down();
        await pointAt(page, 120, 60);
        await page.mouse.up();
        assert.notEqual(await picture(page), clean);
        await page.keyboard.press("ArrowRight");
        await page.keyboard.press("ArrowLeft");
        assert.ok((await picture(page)) === clean);
    });

    onPage(
        "the walker is stopped by the basement's wall, and so is his cone",
        "#t=3&floor=0&mode=flat&zoom=2&x=400&y=-60",
        async (page) => {
            await page.keyboard.press("m");
            await pointAt(page);
            await page.mouse.down();
            await page.mouse.up();
            const dropped = await pixelsOf(page, "neutral");
            // How far a key press takes him depends on the frame rate, so he walks until he stops.
            let atWall = dropped;
            for (let step = 0, before = -1; step < 20 && atWall.x !== before; step++) {
                before = atWall.x;
                await hold(page, "d", 700);
                atWall = await pixelsOf(page, "neutral");
            }
            assert.ok(atWall.x > dropped.x + 20, "he walks east");
            await hold(page, "d", 500);
            assert.ok(Math.abs((await pixelsOf(page, "neutral")).x - atWall.x) < 2, "and no further");
            await pointAt(page, -200, 0);
            const intoRoom = await pixelsOf(page, "greenish");
            await pointAt(page, 300, 0);
            const intoWall = await pixelsOf(page, "greenish");
            assert.ok(intoWall.count * 5 < intoRoom.count, `${intoWall.count} and ${intoRoom.count} pixels`);
        },
    );

    onPage("rounds are filtered by team, result, site and pistol round", "", async (page) => {
        assert.equal(await listedRounds(page), "1 2 3 4 5");
        await page.selectOption("#filter-team", { label: "SOUTH" });
        await page.selectOption("#filter-result", "lost");
        assert.equal(await listedRounds(page), "1 4");
        await page.selectOption("#filter-buy", "pistol");
        assert.equal(await listedRounds(page), "1");
        await page.selectOption("#filter-buy", "");
        await page.selectOption("#filter-result", "won");
        await page.fill("#filter-text", "a via");
        assert.match(await listedRounds(page), /^2 3/);
    });

    onPage("notes survive a reload, and travel in a saved copy", "#t=80", async (page) => {
        const note = "</script><!-- q w a s d\nsecond line";
        await page.fill("#tactic_t", "Roof rush");
        await page.locator("#note").pressSequentially(note);
        await page.reload();
        await page.fill("#filter-text", "roof rush");
        assert.equal(await listedRounds(page), "2");
        const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save-copy")]);
        const copy = join(folder, "copy.html");
        await download.saveAs(copy);
        await visit(browser, `${pathToFileURL(copy)}#t=80`, async (other) =>
            assert.equal(await other.inputValue("#note"), note),
        );
        await visit(browser, `${address}#t=80`, async (other) => {
            await other.setInputFiles("#notes-file", copy);
            await other.waitForSelector("#round-list :text('Roof rush')");
        });
    });

    test("notes of version 1 open whole, and fields from a later release are kept", async () => {
        const stored = readFileSync("tests/browser/notes-version-1.json", "utf8");
        const path = join(folder, "stored.html");
        writeFileSync(
            path,
            readFileSync(new URL(address), "utf8").replace(
                'id="stored-notes">null',
                `id="stored-notes">${stored}`,
            ),
        );
        await visit(browser, `${pathToFileURL(path)}#t=80`, async (page) => {
            assert.equal(await page.inputValue("#note"), "Trade faster");
            assert.equal(await page.inputValue("#tactic_ct"), "Stack");
            await page.fill("#note", "changed");
            assert.match(
                await page.evaluate(() => Object.values(localStorage).join()),
                /"later":true.*"drawing"/,
            );
        });
    });

    test("players' names stay text", async () => {
        const names = {
            "SOUTH | Juno": "</script><b>",
            "NORTH | Pike": "<img src=x>",
            "NORTH | Wren": "@DATA@<!--'",
        };
        const team = "<img src=x onerror=alert(1)>";
        const hostile = writeReview("names.html", renamedSample(names), "--team-names", `${team},</title>`);
        await visit(browser, `${hostile}#t=20`, async (page) => {
            await page.click("#show-stats");
            assert.equal(await page.textContent("#team-0"), team);
            for (const name of Object.values(names))
                assert.ok((await page.textContent("#stats-table"))?.includes(name), name);
            assert.equal(await page.locator("img").count(), 0);
        });
    });

    test("a team's own page offers no other view, and no tactic of the enemy", async () => {
        await visit(browser, writeReview("north.html", SAMPLE, "--perspective", "north"), async (page) => {
            assert.deepEqual(await page.locator("#view option").allTextContents(), ["NORTH"]);
            assert.equal(await page.locator("#round-list .line.ct").count(), 5);
            assert.equal(await page.locator("#round-list .line.t").count(), 0);
        });
    });

    test("nothing sticks out at a phone's width", async () => {
        const phone = { width: 360, height: 740 };
        const fits = async (/** @type {Page} */ page) => {
            await drawn(page);
            assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.width);
            assert.ok((await pixelsOf(page, "ct")).count > 0);
        };
        await visit(browser, `${address}#t=20`, fits, phone);
    });
});
