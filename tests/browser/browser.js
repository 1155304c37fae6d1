// Starts the system's Chromium without its calls to the network.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

function findChromium() {
    const folders = (process.env.PATH ?? "").split(delimiter);
    const candidates = folders.flatMap((folder) =>
        ["chromium", "chromium-browser"].map((name) => join(folder, name)),
    );
    const found = process.env.CHROMIUM ?? candidates.find(existsSync);
    if (!found) throw new Error("there is no chromium on the PATH; install it, or set CHROMIUM");
    return found;
}

export function launchBrowser() {
    const args = [
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ];
    return chromium.launch({ executablePath: findChromium(), args });
}
