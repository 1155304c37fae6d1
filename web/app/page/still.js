// The still of the video being set up. One is drawn at a time, and the last wish wins.

/** @import { JobRequest } from "./types.js" */
import { remarksOn, run } from "./api.js";
import { byId } from "./dom.js";
import { during } from "./status.js";

const picture = byId("still", HTMLImageElement);
/** @type {(() => Promise<JobRequest | null>) | null} */
let wish = null;
let isDrawing = false;
let drawn = { key: "", remarks: "" };

/** @param {JobRequest | null} request */
async function draw(request) {
    const key = JSON.stringify(request);
    if (key === drawn.key) return drawn.remarks;
    const job = request && (await run(request));
    if (job) picture.src = job.files[0].url;
    picture.hidden = !job;
    drawn = { key, remarks: job ? remarksOn(job) : "" };
    return drawn.remarks;
}

/** @param {unknown} error @returns {never} */
function discard(error) {
    picture.hidden = true;
    drawn = { key: "", remarks: "" };
    throw error;
}

/** @param {() => Promise<JobRequest | null>} describe */
export async function showStill(describe) {
    wish = describe;
    if (isDrawing) return;
    isDrawing = true;
    while (wish) {
        const next = wish;
        wish = null;
        await during(byId("still-status"), "Drawing a still", () => next().then(draw).catch(discard));
    }
    isDrawing = false;
}
