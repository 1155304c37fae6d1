// Starts, shows and stops the live radar.

/** @import { JobRequest, State } from "./types.js" */
import { failureOf, isActive, start } from "./api.js";
import { chooseFolder } from "./browse.js";
import { remember } from "./choices.js";
import { byId, element, fillSelect, showList } from "./dom.js";
import { onSubmit, textField } from "./fields.js";
import { lookFields, lookOptions } from "./look.js";
import { say, toast } from "./status.js";
import { change, describe, matches, onState, refresh } from "./store.js";
import { currentTab } from "./tabs.js";

const MOST_REHEARSALS = 10;
const form = byId("live-form", HTMLFormElement);
const source = byId("live-source", HTMLSelectElement);
const addressField = byId("live-address", HTMLInputElement);

/** @returns {JobRequest} */
function liveRequest() {
    const match = matches.find(({ path }) => path === source.value);
    const options = lookOptions(form);
    return match
        ? { verb: "live", demos: [match.id], options: [["rehearse"], ...options] }
        : { verb: "live", folder: source.value, options };
}

/** @param {State} state */
function show({ jobs, live_folders }) {
    const rehearsals = matches.filter((match) => match.has_maps).slice(0, MOST_REHEARSALS);
    fillSelect(source, [
        ...live_folders.map((path) => [path, path]),
        ...rehearsals.map((match) => [match.path, `Rehearse with ${describe(match)}`]),
    ]);
    const job = jobs.findLast(({ verb }) => verb === "live");
    const isOn = job !== undefined && isActive(job);
    const address = (isOn && job.address) || "";
    form.hidden = isOn;
    byId("live-running").hidden = byId("live-mark").hidden = !isOn;
    byId("live-stop").onclick = () => change("cancel", { id: job?.id });
    if (addressField.value !== address) addressField.value = address;
    if (job?.state === "failed") say(byId("live-status"), failureOf(job), "failed");
    else say(byId("live-status"), isOn ? (job.messages.at(-1)?.text ?? "") : "");
    // Out of sight, the preview would only take time from OBS.
    const previews = address && currentTab() === "live" ? [address] : [];
    showList(byId("live-screen"), previews, (src) =>
        Object.assign(element("iframe", ""), { src, title: "The live radar" }),
    );
}

/** @param {string} add */
async function useFolder(add) {
    const before = [...source.options].map((option) => option.value);
    await change("folders", { add });
    source.value =
        [...source.options].find(({ value }) => value === add || !before.includes(value))?.value ??
        source.value;
}

async function copyAddress() {
    addressField.select();
    await navigator.clipboard.writeText(addressField.value);
    toast("The address is copied.");
}

export function setUpLive() {
    byId("live-fields").append(
        ...lookFields(),
        textField("delay", "Delay in seconds", "0"),
        textField("port", "Port", "27160"),
    );
    remember(form);
    byId("live-folder").onclick = () => chooseFolder("Choose the folder that is recorded into", useFolder);
    byId("live-copy").onclick = copyAddress;
    onSubmit(form, () => start(liveRequest()).then(refresh));
    onState(show);
}
