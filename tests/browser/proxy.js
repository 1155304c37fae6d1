// Writes a demo as an HLTV proxy does, and runs `demradar live` on it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const HEADER_BYTES = 544;
const BLOCK_BYTES = 4096;
const FRAME_HEADER_BYTES = 9;
const PACKET_HEADER_BYTES = 468;
/** By frame type, for those that a proxy writes besides packets. @type {Record<number, number>} */
const BODY_BYTES = { 2: 0, 3: 64, 4: 32, 5: 0 };

/** @param {Buffer} demo @returns {{time: number, end: number}[]} each packet, from the first one's time */
function packetsOf(demo) {
    /** @type {{time: number, end: number}[]} */
    const packets = [];
    for (let at = HEADER_BYTES, last = demo.readInt32LE(HEADER_BYTES - 4); at < last;) {
        const type = demo[at];
        const time = demo.readFloatLE(at + 1);
        at += FRAME_HEADER_BYTES;
        at += BODY_BYTES[type] ?? PACKET_HEADER_BYTES + demo.readInt32LE(at + PACKET_HEADER_BYTES - 4);
        if (type === 1) packets.push({ time, end: at });
    }
    return packets.map(({ time, end }) => ({ time: time - packets[0].time, end }));
}

/** All before `from` is there at once, and the next `seconds` come as they happen.
 * @param {Buffer} demo @param {string} path @param {number} from @param {number} seconds */
export async function record(demo, path, from, seconds) {
    const began = performance.now();
    let written = 0;
    for (const { time, end } of packetsOf(demo).filter((packet) => packet.time < from + seconds)) {
        const wait = (time - from) * 1000 - (performance.now() - began);
        if (wait > 0) await sleep(wait);
        const whole = end - (end % BLOCK_BYTES);
        if (whole > written && time >= from) {
            appendFileSync(path, demo.subarray(written, whole));
            written = whole;
        }
    }
}

/** @param {string} source @param {...string} options */
export async function startLive(source, ...options) {
    const program = spawn(process.env.DEMRADAR ?? "build/demradar", ["live", source, ...options], {
        stdio: ["ignore", "pipe", "ignore"],
    });
    const ended = once(program, "exit");
    const [address] = await Promise.race([once(createInterface(program.stdout), "line"), ended]);
    if (typeof address !== "string") throw new Error("demradar live printed no address");
    const stop = async () => {
        program.kill();
        await ended;
    };
    return { address, pid: program.pid, stop };
}
