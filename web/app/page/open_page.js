// Opens a review or a report in a new tab.

/** @import { JobRequest } from "./types.js" */
import { toast } from "./status.js";

/** Call it inside the click, or a pop-up blocker stops it. The new tab gets a copy of this one's session storage.
 * @param {JobRequest} request */
export function openPage(request) {
    sessionStorage.setItem("request", JSON.stringify(request));
    if (!window.open("waiting.html")) toast("Your browser blocked the new tab. Allow pop-ups for this page.");
}
