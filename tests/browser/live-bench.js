// Prints what `demradar live` costs with a browser attached, early and late in a demo. Linux only.
// usage: node tests/browser/live-bench.js HLTV_DEMO.dem FROM_SECONDS,FROM_SECONDS... [OPTION...]

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser } from "./browser.js";
import { record, startLive } from "./proxy.js";

const WARM_UP_SECONDS = 4;
const MEASURED_SECONDS = 30;
const TICKS_PER_SECOND = 100;

/** @param {number | undefined} pid */
function cpuSeconds(pid) {
    const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15).map(Number);
    return (user + system) / TICKS_PER_SECOND;
}

/** @param {number | undefined} pid */
const peakMegabytes = (pid) =>
    Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1000;

const [demo, starts, ...options] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "demradar-bench-"));
const browser = await launchBrowser(folder);
console.log("| From | Share of one core | Frames a second | MB |\n|--:|--:|--:|--:|");
for (const from of starts.split(",").map(Number)) {
    const path = join(folder, `${from}.dem`);
    const live = await startLive(path, "--port", "0", ...options);
    const page = await browser.newPage();
    let patches = 0;
    page.on("response", (response) => (patches += Number(response.status() === 200)));
    await page.goto(live.address);
    const recording = record(readFileSync(demo), path, from, WARM_UP_SECONDS + MEASURED_SECONDS);
    await sleep(WARM_UP_SECONDS * 1000);
    const [cpuBefore, patchesBefore] = [cpuSeconds(live.pid), patches];
    await recording;
    const share = (100 * (cpuSeconds(live.pid) - cpuBefore)) / MEASURED_SECONDS;
    const rate = (patches - patchesBefore) / MEASURED_SECONDS;
    console.log(
        `| ${from} s | ${share.toFixed(1)}% | ${rate.toFixed(1)} | ${peakMegabytes(live.pid).toFixed(0)} |`,
    );
    await page.close();
    await live.stop();
}
await browser.close();
rmSync(folder, { recursive: true });
