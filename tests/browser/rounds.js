// Filters and the search.

/** @import { Page } from "puppeteer-core" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { clockText } from "../../web/common/page/common.js";
import {
    becomes,
    changedSample,
    choose,
    fill,
    inBrowser,
    listedRounds,
    onSample,
    samplePage,
    textOf,
    textsOf,
} from "./pages.js";

/** @param {Page} page @param {Record<string, string>} expected the rounds listed, by what is typed */
async function assertFinds(page, expected) {
    for (const [typed, rounds] of Object.entries(expected)) {
        await fill(page, "#filter-text", typed);
        assert.equal(await listedRounds(page), rounds, typed);
    }
}

export function testRounds() {
    test(
        "rounds are filtered by team, result and pistol round",
        onSample("", async (page) => {
            assert.equal(await listedRounds(page), "1 2 3 4 5");
            await choose(page, "#filter-team", "SOUTH");
            await choose(page, "#filter-result", "Lost");
            assert.equal(await listedRounds(page), "1 4");
            await choose(page, "#filter-buy", "Pistol round");
            assert.equal(await listedRounds(page), "1");
        }),
    );

    test(
        "a player and an event find what he did himself, and both clutches of a round",
        onSample("", async (page) => {
            await fill(page, "#note", "Wren peeked");
            await choose(page, "#filter-event", "Clutch won");
            await assertFinds(page, { Ash: "1", Wren: "", peeked: "1" });
            await choose(page, "#filter-event", "Clutch lost");
            await assertFinds(page, { Juno: "1", Wren: "2", Ash: "" });
            await choose(page, "#filter-event", "Any event");
            await assertFinds(page, { "Wren defused": "4", "ash clutch": "1" });
        }),
    );

    test("the search finds what the cards say, however it is typed", () =>
        inBrowser(async (open) => {
            const address = changedSample(({ perspectives: [{ cards }] }) => {
                const attacks = [
                    "B via Basement",
                    "B split via Bridge and Alley",
                    "A via Bridge, fast",
                    "B via Basement",
                    "A via Upstairs",
                ];
                cards.forEach((card, index) => {
                    Object.assign(card?.sides.t ?? {}, { tactic: attacks[index] });
                    Object.assign(card?.sides.ct ?? {}, { tactic: index < 3 ? "2 A, 3 B" : "3 A, 2 B" });
                });
                cards[4]?.highlights[0].names.push("o'Neil, Jr.");
            });
            await assertFinds(await open(address), {
                "at B": "1 4",
                defused: "1 4",
                renee: "1 2",
                "B via": "1 2 4",
                "a via": "3 5",
                "via alley": "2",
                "2 B": "4 5",
                "O’Neil": "5",
                "loading dock": "3",
            });
        }));

    test(
        "Esc empties the search, and an empty list says so and offers a way out",
        onSample("", async (page) => {
            await assertFinds(page, { defused: "1 4" });
            await page.keyboard.press("Escape");
            assert.equal(await listedRounds(page), "1 2 3 4 5");
            await choose(page, "#filter-buy", "Eco");
            await assertFinds(page, { nobody: "" });
            assert.match(await textOf(page, "#no-rounds"), /No round matches/);
            await page.click("#no-rounds button");
            assert.equal(await listedRounds(page), "1 2 3 4 5");
        }),
    );

    test("the open round stays in sight when the window gets smaller", () =>
        inBrowser(async (open) => {
            const page = await open(`${samplePage}#t=250`, { viewport: { width: 1366, height: 1000 } });
            await page.setViewport({ width: 1366, height: 500 });
            const isInSight = (/** @type {Element} */ card) =>
                card.getBoundingClientRect().bottom <= innerHeight;
            await becomes(() => page.$eval("#round-list [aria-current=true]", isInSight), true);
        }));

    test("a time shows hours after the first hour, as in a video", () =>
        assert.deepEqual([0, 65.9, 3599.9, 3600, 3665].map(clockText), [
            "0:00",
            "1:05",
            "59:59",
            "1:00:00",
            "1:01:05",
        ]));

    test("a round without a number is listed, played and takes notes", () =>
        inBrowser(async (open) => {
            const card = { number: null, score: null, title: "Uncounted round", remarks: ["may count"] };
            const page = await open(
                changedSample(({ perspectives: [{ cards }] }) => Object.assign(cards[0] ?? {}, card)),
            );
            await fill(page, "#note", "Live?");
            assert.equal(await listedRounds(page), "– 2 3 4 5");
            assert.deepEqual(await textsOf(page, "#round-title, .remarks, .remark"), [
                "Uncounted round",
                "may count",
                "Live?",
            ]);
        }));
}
