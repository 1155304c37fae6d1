// One browser serves all the tests, so they run in one process.

import { after, describe } from "node:test";
import { isFirefox } from "./browser.js";
import { testClips } from "./clips.js";
import { testControls } from "./controls.js";
import { testKnowledge } from "./knowledge.js";
import { testLive } from "./live.js";
import { testNotes } from "./notes.js";
import { cleanUp } from "./pages.js";
import { testRounds } from "./rounds.js";
import { testScouting } from "./scout.js";
import { testSight } from "./sight.js";
import { testView } from "./view.js";

describe(`the pages in ${isFirefox ? "Firefox" : "Chromium"}`, () => {
    after(cleanUp);
    describe("notes", testNotes);
    describe("what it tells", testKnowledge);
    describe("the list of rounds", testRounds);
    describe("sight", testSight);
    describe("the view", testView);
    describe("the controls", testControls);
    describe("a cut list", testClips);
    describe("the live overlay", testLive);
    describe("the scouting report", testScouting);
});
