// Copies the server's pixels to the canvas, and draws nothing itself. web/overlay/live_picture.h has the patch format.

const RETRY_MILLISECONDS = 500;
const ANSWER_MILLISECONDS = 5000;
// A quick restart of the program should not show on air.
const FAILURES_BEFORE_NOTICE = 4;
const HEADER_BYTES = 16;
const PIXEL_BYTES = 4;

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("radar"));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const notice = /** @type {HTMLElement} */ (document.getElementById("lost"));

/**
 * @param {DataView} view
 * @param {number} offset
 * @returns {number[]}
 */
function readHeader(view, offset) {
    return [0, 4, 8, 12].map((at) => view.getUint32(offset + at, true));
}

/**
 * @param {ArrayBuffer} patch
 * @returns {number} the version of the picture that the canvas now holds
 */
function applyPatch(patch) {
    const view = new DataView(patch);
    const [version, pictureWidth, pictureHeight, count] = readHeader(view, 0);
    if (canvas.width !== pictureWidth || canvas.height !== pictureHeight) {
        canvas.width = pictureWidth;
        canvas.height = pictureHeight;
    }
    for (let i = 0, offset = HEADER_BYTES; i < count; i++) {
        const [x, y, width, height] = readHeader(view, offset);
        const pixels = new Uint8ClampedArray(patch, offset + HEADER_BYTES, width * height * PIXEL_BYTES);
        context.putImageData(new ImageData(pixels, width, height), x, y);
        offset += HEADER_BYTES + pixels.length;
    }
    return version;
}

/**
 * @param {number} version
 * @returns {Promise<number>}
 */
async function catchUp(version) {
    const response = await fetch(`patch?since=${version}`, {
        signal: AbortSignal.timeout(ANSWER_MILLISECONDS),
    });
    if (!response.ok) throw new Error(response.statusText);
    return response.status === 204 ? version : applyPatch(await response.arrayBuffer());
}

async function follow() {
    for (let version = 0, failures = 0; ;) {
        try {
            version = await catchUp(version);
            failures = 0;
        } catch {
            failures++;
            await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
        }
        notice.hidden = failures < FAILURES_BEFORE_NOTICE;
    }
}

follow();
