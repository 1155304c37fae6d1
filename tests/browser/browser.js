// Starts the system's Chromium or Firefox, as TEST_BROWSER says, without its calls to the network.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import puppeteer from "puppeteer-core";

export const isFirefox = process.env.TEST_BROWSER === "firefox";

/** @param {string} variable that may name it @param {...string} names */
function findProgram(variable, ...names) {
    const folders = (process.env.PATH ?? "").split(delimiter);
    const candidates = folders.flatMap((folder) => names.map((name) => join(folder, name)));
    const found = process.env[variable] ?? candidates.find(existsSync);
    if (!found) throw new Error(`there is no ${names[0]} on the PATH; install it, or set ${variable}`);
    return found;
}

/** @param {string} downloads a folder */
export function launchBrowser(downloads) {
    if (isFirefox) {
        return puppeteer.launch({
            browser: "firefox",
            executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"),
            extraPrefsFirefox: {
                "browser.download.folderList": 2,
                "browser.download.dir": downloads,
                "network.dns.disabled": true,
                // Drivers turn this off, and then all files share one storage. A user's Firefox has one for each.
                "security.fileuri.strict_origin_policy": true,
            },
        });
    }
    const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
    return puppeteer.launch({
        executablePath: findProgram("CHROMIUM", "chromium", "chromium-browser"),
        args: ["--disable-gpu", "--disable-quic", "--disable-component-update", ...asRoot],
    });
}
