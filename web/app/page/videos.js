// The form for a new video.

/** @import { CommandOption, JobRequest, Match, Moment, Round } from "./types.js" */
import { start } from "./api.js";
import { remember } from "./choices.js";
import { all, byId, counted, fillSelect, tick, ticked } from "./dom.js";
import { choiceField, onSubmit, optionsOf } from "./fields.js";
import { lookFields, lookOptions } from "./look.js";
import { roundsOf } from "./rounds.js";
import { during } from "./status.js";
import { showStill } from "./still.js";
import { describe, matches, onMatches, refresh } from "./store.js";
import { currentTab } from "./tabs.js";
import { logosOf, nameOptions, showTeams, teamNames } from "./teams.js";

const form = byId("video-form", HTMLFormElement);
const what = byId("video-what", HTMLSelectElement);
const matchSelect = byId("video-match", HTMLSelectElement);
const roundTicks = byId("video-rounds");
/** @typedef {{moments: Moment[], search: CommandOption[]}} Results */
/** @type {Results | null} */
let results = null;
/** @type {{key: string, rounds: Promise<Round[]>} | null} The match whose rounds, players and teams the form offers. */
let offered = null;

const chosenMatch = () => matches.find(({ path }) => path === matchSelect.value);
const look = () => lookOptions(byId("video-look"));

/** @param {Match} match @returns {Promise<Round[]>} the rounds that count */
function offer(match) {
    const key = JSON.stringify(match);
    if (offered?.key === key) return offered.rounds;
    fillSelect(byId("video-player", HTMLSelectElement), [
        ["", "Everybody"],
        ...match.players.map((name) => [name, name]),
    ]);
    showTeams(match, update);
    roundTicks.replaceChildren();
    const rounds = roundsOf(match).then((played) => {
        const live = played.filter((round) => round.live);
        if (offered?.key === key)
            roundTicks.replaceChildren(
                ...live.map(({ number }) => tick(String(number), false, String(number))),
            );
        return live;
    });
    offered = { key, rounds };
    rounds.catch(() => (offered = null));
    return rounds;
}

/** @param {Match} match @param {number} time @param {boolean} hasTeams @returns {JobRequest} */
const frameOf = (match, time, hasTeams) => ({
    verb: "frame",
    demos: [match.id],
    options: [["at", time.toFixed(2)], ...look(), ...(hasTeams ? nameOptions(match) : [])],
    logos: hasTeams ? logosOf(match) : [],
});

/** The first result, or the middle of the first chosen round. */
async function stillRequest() {
    if (what.value === "results") {
        const first = results?.moments[0];
        const source = matches.find(({ path }) => path === first?.demo);
        return first && source ? frameOf(source, first.time, false) : null;
    }
    const match = chosenMatch();
    if (!match) return null;
    const rounds = await offer(match);
    const firstTicked = what.value === "rounds" && parseInt(ticked(roundTicks));
    const round = rounds.find(({ number }) => number === firstTicked) ?? rounds[0];
    const time = round
        ? ((round.freeze_end ?? round.start) + (round.end ?? match.duration)) / 2
        : match.duration / 2;
    return frameOf(match, time, true);
}

/** @returns {JobRequest} */
function videoRequest() {
    if (what.value === "results") {
        if (!results) throw new Error("Search for some moments first, under Search.");
        return {
            verb: "render",
            search: results.search,
            options: look(),
            label: `Search results, ${counted(results.moments.length, "moment")}`,
        };
    }
    const match = chosenMatch();
    if (!match) throw new Error("Choose a match.");
    const options = [...optionsOf(byId("video-highlights")), ...look(), ...nameOptions(match)];
    const label = [teamNames(match).join(" vs ") || match.name, ...match.maps];
    if (what.value === "highlights") label.push("highlights");
    if (what.value === "rounds") {
        const rounds = ticked(roundTicks);
        if (!rounds) throw new Error("Tick at least one round.");
        options.unshift(["rounds", rounds]);
        label.push(`${rounds.includes(",") ? "rounds" : "round"} ${rounds}`);
    }
    return { verb: "render", demos: [match.id], options, logos: logosOf(match), label: label.join(", ") };
}

function update() {
    for (const part of all("[data-for]", form)) {
        part.hidden = !part.dataset.for?.split(" ").includes(what.value);
        part.toggleAttribute("disabled", part.hidden);
    }
    byId("video-results").textContent = results
        ? `Your last search found ${counted(results.moments.length, "moment")}.`
        : "Search for some moments first, under Search.";
    if (currentTab() === "videos") showStill(stillRequest);
}

/** @param {Results | null} found */
export const offerResults = (found) => void (results = found);

export function videoOfResults() {
    what.value = "results";
    location.hash = "videos";
}

/** @param {Match} match */
export function videoOfMatch(match) {
    if (what.value === "results") what.value = "match";
    matchSelect.value = match.path;
    location.hash = "videos";
}

async function makeVideo() {
    await start(videoRequest());
    await refresh();
    byId("queue").firstElementChild?.scrollIntoView({ block: "nearest" });
}

export function setUpVideos() {
    const speeds = [
        ["", "As played"],
        ...["2", "4", "8"].map((factor) => [factor, `${factor} times as fast`]),
    ];
    const qualities = { "": "Quick to make", small: "A smaller file", best: "The finest" };
    byId("video-look").append(
        ...lookFields(),
        choiceField("speed", "Speed", speeds),
        choiceField("quality", "Quality", qualities),
    );
    remember(form);
    form.addEventListener("change", update);
    addEventListener("hashchange", update);
    onSubmit(form, () => during(byId("video-status"), "Adding it to the queue", makeVideo));
    onMatches(() => {
        fillSelect(
            matchSelect,
            matches.map((match) => [match.path, describe(match)]),
        );
        update();
    });
}
