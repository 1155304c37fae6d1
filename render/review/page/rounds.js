// The list of rounds and its filters.

/** @import { Clip, RoundReport } from "./types.js" */
import { byId, clockText, element, fillSelect, icon, outdated } from "./dom.js";
import { noteOn, notesRevision } from "./notes.js";
import { openClip, review, state } from "./state.js";

/** @typedef {"t" | "ct"} SideKey */

/** @type {SideKey[]} */
export const SIDE_KEYS = ["t", "ct"];
const FILTER_NAMES = ["text", "team", "side", "result", "buy", "event"];

/** Each asks about one side of a round.
 * @type {Record<string, [string, (round: RoundReport, side: string) => boolean]>} */
const ROUND_EVENTS = {
    opened: ["Got first kill", (round, side) => round.opening_side === side],
    conceded: [
        "Lost first duel",
        (round, side) => round.opening_side !== null && round.opening_side !== side,
    ],
    clutchWon: ["Clutch won", (round, side) => round.clutch_side === side && round.clutch_won === true],
    clutchLost: ["Clutch lost", (round, side) => round.clutch_side === side && round.clutch_won === false],
    planted: ["Bomb planted", (round) => round.plant_time !== null],
    noted: ["Has a note", (round) => noteOn(round.start, "note") !== ""],
};

/** What notes are tied to. @param {Clip} clip */
export const clipStart = (clip) => clip.round?.start ?? clip.from;

/** @param {Clip} clip */
export function clipTitle({ round, from }) {
    if (!round) return `From ${clockText(from)}`;
    return round.number === null
        ? round.kind[0].toUpperCase() + round.kind.slice(1)
        : `Round ${round.number}`;
}

/** @param {RoundReport} round */
export function reasonText({ reason, site }) {
    const text = reason?.replaceAll("_", " ") ?? "";
    return site && text.startsWith("bomb") ? `${text} at ${site}` : text;
}

/** @param {RoundReport} round @param {SideKey} side */
const tacticOf = (round, side) => noteOn(round.start, `tactic_${side}`) || (round[`tactic_${side}`] ?? "");

/** @param {string} name */
const filterField = (name) =>
    name === "text" ? byId("filter-text", HTMLInputElement) : byId(`filter-${name}`, HTMLSelectElement);

/** A single letter is a site's, and so must be a whole word. @param {string} text @param {string} query */
function mentions(text, query) {
    const words = (/** @type {string} */ all) =>
        all
            .toLowerCase()
            .split(/[\s,]+/)
            .filter(Boolean);
    const haystack = ` ${words(text).join(" ")} `;
    const phrase = words(query);
    if (phrase.length === 0) return true;
    const pad = (/** @type {string} */ word) => ([...word].length === 1 && /[a-z0-9]/.test(word) ? " " : "");
    return haystack.includes(pad(phrase[0]) + phrase.join(" ") + pad(phrase[phrase.length - 1]));
}

/** @param {Clip} clip @param {RoundReport} round @param {SideKey} side @param {Record<string, string>} filter */
function sideFits(clip, round, side, filter) {
    const name = side.toUpperCase();
    const team = side === "t" ? clip.tTeam : 1 - clip.tTeam;
    const opener = round.opening_side === name ? round.opening_killer : round.opening_victim;
    const texts = [
        tacticOf(round, side),
        opener,
        round.clutch_side === name ? round.clutch_player : null,
        noteOn(round.start, "note"),
    ];
    return (
        (!filter.team || Number(filter.team) === team) &&
        (!filter.side || filter.side === side) &&
        (!filter.result ||
            (round.winner !== null && (round.winner === name) === (filter.result === "won"))) &&
        (!filter.buy || (filter.buy === "pistol" ? round.pistol : round[`buy_${side}`] === filter.buy)) &&
        (!filter.event || ROUND_EVENTS[filter.event][1](round, name)) &&
        texts.some((text) => mentions(text ?? "", filter.text))
    );
}

const currentFilter = () => Object.fromEntries(FILTER_NAMES.map((name) => [name, filterField(name).value]));

/** The clips in which one side fits all the filters. */
function listedClips() {
    const filter = currentFilter();
    const unfiltered = Object.values(filter).every((value) => !value);
    return review.clips.flatMap((clip, index) => {
        const { round } = clip;
        return unfiltered || (round && SIDE_KEYS.some((side) => sideFits(clip, round, side, filter)))
            ? [index]
            : [];
    });
}

/** Opens the next or the previous listed round, if there is one. @param {1 | -1} way */
export function stepRound(way) {
    const further = listedClips().filter((index) => (index - state.clip) * way > 0);
    const index = further.at(way > 0 ? 0 : -1);
    if (index !== undefined) openClip(index);
    return index !== undefined;
}

/** @param {Clip} clip @param {RoundReport} round */
function resultLine(clip, round) {
    const scores = clip.tTeam === 0 ? [round.score_t, round.score_ct] : [round.score_ct, round.score_t];
    const remarks = [reasonText(round), round.pistol && "pistol round", round.partial && "partial"]
        .filter(Boolean)
        .join(", ");
    return element(
        "span",
        "line result",
        element("b", "clipped", round.winner_team ?? clipTitle(clip)),
        element("span", "faint grows clipped", remarks),
        round.score_t !== null && element("b", "", scores.join(":")),
    );
}

/** @param {RoundReport} round @param {SideKey} side */
function tacticLine(round, side) {
    const buy = round[`buy_${side}`];
    if (!buy && !tacticOf(round, side)) return null;
    const tactic = element("span", "grows clipped", tacticOf(round, side));
    tactic.title = tacticOf(round, side);
    return element(
        "span",
        `line ${side}`,
        element("span", "tag", side.toUpperCase()),
        tactic,
        buy && element("span", `buy ${buy}`, buy),
    );
}

/** @param {RoundReport} round */
function duelLines(round) {
    const name = (/** @type {string | null} */ text, /** @type {boolean} */ isT) =>
        element("span", `tinted clipped ${isT ? "t" : "ct"}`, text);
    const byT = round.opening_side === "T";
    const place = round.opening_place && element("span", "clipped", `at ${round.opening_place}`);
    const outcome = round.clutch_won === null ? "" : round.clutch_won ? "won" : "lost";
    return [
        round.opening_killer &&
            element(
                "span",
                "line faint",
                "First",
                name(round.opening_killer, byT),
                "›",
                name(round.opening_victim, !byT),
                place,
            ),
        round.clutch_player &&
            element(
                "span",
                "line faint",
                "Clutch",
                name(round.clutch_player, round.clutch_side === "T"),
                element(round.clutch_won ? "b" : "span", "", `1v${round.clutch_enemies}\u00a0${outcome}`),
            ),
    ];
}

/** @param {number} index */
function roundItem(index) {
    const clip = review.clips[index];
    const { round } = clip;
    const note = noteOn(clipStart(clip), "note");
    const lines = round
        ? [resultLine(clip, round), ...SIDE_KEYS.map((side) => tacticLine(round, side)), ...duelLines(round)]
        : [element("b", "line result", clipTitle(clip))];
    const number = element("b", "", String(round?.number ?? "–"));
    const mark = element(
        "span",
        `badge ${round?.winner?.toLowerCase() ?? ""}`,
        number,
        icon(review.icons.reasons[round?.reason ?? ""]),
    );
    const button = element(
        "button",
        "",
        mark,
        ...lines,
        note && element("span", "line remark", element("span", "clipped", note)),
    );
    button.dataset.clip = String(index);
    button.onclick = () => {
        openClip(index);
        byId("stage").scrollIntoView({ block: "nearest" });
    };
    return element("li", "", button);
}

/** Scrolls only the list: on a phone the page must stay at the map. */
function markCurrentRound() {
    const list = byId("round-list");
    for (const button of list.querySelectorAll("button")) {
        const current = button.dataset.clip === String(state.clip);
        button.setAttribute("aria-current", String(current));
        const [top, bottom] = [
            button.offsetTop - list.scrollTop,
            button.offsetTop + button.offsetHeight - list.scrollTop,
        ];
        if (current && (top < 0 || bottom > list.clientHeight))
            list.scrollTop = button.offsetTop - list.clientHeight / 3;
    }
}

export function showRounds() {
    const inputs = [currentFilter(), notesRevision];
    if (outdated("rounds", inputs)) {
        const listed = listedClips();
        byId("round-list").replaceChildren(...listed.map(roundItem));
        byId("filter-count").textContent = `${listed.length} of ${review.clips.length}`;
        for (const name of FILTER_NAMES)
            filterField(name).classList.toggle("set", filterField(name).value !== "");
    }
    if (outdated("current round", [inputs, state.clip])) markCurrentRound();
}

export function setUpRounds() {
    fillSelect("filter-team", [["", "Any team"], ...review.teams.entries()]);
    fillSelect("filter-side", [
        ["", "Any side"],
        ["t", "As T"],
        ["ct", "As CT"],
    ]);
    fillSelect("filter-result", [
        ["", "Any result"],
        ["won", "Won"],
        ["lost", "Lost"],
    ]);
    fillSelect("filter-buy", [
        ["", "Any buy"],
        ["pistol", "Pistol round"],
        ["eco", "Eco"],
        ["force", "Force buy"],
        ["full", "Full buy"],
    ]);
    /** @type {[string, string][]} */
    const events = Object.entries(ROUND_EVENTS).map(([key, [label]]) => [key, label]);
    fillSelect("filter-event", [["", "Any event"], ...events]);
    byId("filters").hidden = review.teams.length === 0;
    byId("filters").oninput = showRounds;
    byId("filters").onsubmit = (event) => event.preventDefault();
}
