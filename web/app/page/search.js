// Searches all matches, and plays what it finds.

/** @import { CommandOption, Moment } from "./types.js" */
import { remarksOn, request, run } from "./api.js";
import { byId, clockText, counted, element } from "./dom.js";
import { onSubmit, optionsOf } from "./fields.js";
import { filterFields } from "./filters.js";
import { openPage } from "./open_page.js";
import { during } from "./status.js";
import { matches, titleOf } from "./store.js";
import { offerResults, videoOfResults } from "./videos.js";

const MOST_ROWS = 500;
const form = byId("search-form", HTMLFormElement);

/** @param {Moment} moment */
function momentRow({ demo, map, round, time, caption }) {
    const match = matches.find(({ path }) => path === demo);
    const cells = [match ? titleOf(match) : demo, map, String(round ?? ""), clockText(time), caption];
    return Object.assign(element("tr", "", ...cells.map((text) => element("td", "", text))), { title: demo });
}

/** @param {Moment[]} moments @param {CommandOption[]} options */
function show(moments, options) {
    const cut = moments.length > MOST_ROWS ? `; the first ${MOST_ROWS} are listed` : "";
    byId("search-count").textContent = counted(moments.length, "moment") + cut;
    byId("search-rows").replaceChildren(...moments.slice(0, MOST_ROWS).map(momentRow));
    byId("search-watch").onclick = () => openPage({ verb: "review", search: options });
    byId("search-results").hidden = false;
    offerResults({ moments, search: options });
}

async function search() {
    const options = optionsOf(form);
    byId("search-results").hidden = true;
    offerResults(null);
    const job = await run({ verb: "find", demos: "all", options: [...options, ["json"]] });
    /** @type {Moment[]} */
    const moments = await request(job.files[0].url);
    if (moments.length === 0) return `Nothing fits all of these filters.\n${remarksOn(job)}`.trim();
    show(moments, options);
    return remarksOn(job);
}

export function setUpSearch() {
    byId("search-fields").append(...filterFields("event", "team", "player", "side", "map", "weapon"));
    byId("search-more").append(
        ...filterFields(
            "victim",
            "kills",
            "place",
            "player-place",
            "site",
            "buy",
            "alive",
            "rounds",
            "between",
            "headshot",
            "won",
            "lost",
            "after-plant",
        ),
    );
    byId("search-video").onclick = videoOfResults;
    onSubmit(form, () => during(byId("search-status"), "Searching", search));
}
