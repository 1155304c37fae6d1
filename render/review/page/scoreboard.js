// The table of figures, and the other overlay, which lists the keys.

/** @import { Figures } from "./types.js" */
import { byId, element, onSegment, pressSegment } from "./dom.js";
import { sideOfTeam } from "./hud.js";
import { review } from "./state.js";

/** Title, explanation, the figures shown, and what stands between them ("%" for a share).
 * @type {[string, string, string[], string?][]} */
const STAT_COLUMNS = [
    ["K", "Kills of enemies", ["kills"]],
    ["D", "Deaths", ["deaths"]],
    ["HS", "Share of kills that were headshots", ["headshot_share"], "%"],
    ["KAST", "Rounds with a kill, survival or a traded death", ["kast"], "%"],
    ["Survived", "Rounds survived", ["survival"], "%"],
    ["Openings", "Opening duels won and lost", ["opening_kills", "opening_deaths"], "–"],
    ["Trades", "Kills that avenged a teammate", ["trade_kills"]],
    ["Traded", "Deaths that a teammate avenged", ["traded_deaths"]],
    [
        "2K 3K 4K 5K",
        "Rounds with that many kills",
        ["double_kills", "triple_kills", "quad_kills", "aces"],
        " · ",
    ],
    ["Clutches", "Won, of those played", ["clutches_won", "clutches"], "/"],
    ["Plants", "Bombs planted", ["plants"]],
    ["Defuses", "Bombs defused", ["defuses"]],
    ["Grenades", "Grenades thrown", ["grenades"]],
    ["Dmg taken", "Health lost", ["damage_taken"]],
];

let statSuffix = "";

/** @param {Figures} player @param {string[]} keys @param {string} [between] */
function figureText(player, keys, between) {
    const values = keys.map((key) => player[key + statSuffix]);
    if (values.includes(null)) return "–";
    if (between === "%") return `${Math.round(Number(values[0]) * 100)}%`;
    return values.join(between) + (String(player.incomplete).split(" ").includes(keys[0]) ? "+" : "");
}

/** @param {string | number | null} team */
function teamTable(team) {
    const index = review.teams.indexOf(String(team));
    const titles = STAT_COLUMNS.map(([title, explanation]) =>
        Object.assign(element("th", "", title), { title: explanation }),
    );
    const rows = review.stats
        .filter((player) => player.team === team)
        .map((player) =>
            element(
                "tr",
                "",
                element("td", "clipped", String(player.name)),
                ...STAT_COLUMNS.map(([, , keys, between]) =>
                    element("td", "", figureText(player, keys, between)),
                ),
            ),
        );
    return element(
        "tbody",
        index < 0 ? "neutral" : sideOfTeam(index),
        element("tr", "", element("th", "clipped", String(team ?? "Players")), ...titles),
        ...rows,
    );
}

/** @param {boolean} shown */
export function showScoreboard(shown) {
    byId("stats").hidden = !shown;
    if (!shown) return;
    pressSegment("stats-side", statSuffix);
    byId("stats-table").replaceChildren(
        ...[...new Set(review.stats.map((player) => player.team))].map(teamTable),
    );
    byId("stats-note").textContent = [
        "Over all the rounds in this page.",
        review.perspective && `Only what ${review.perspective} did.`,
        review.stats.some((player) => player.incomplete) &&
            "+ means at least: the recording does not hold all of it.",
    ]
        .filter(Boolean)
        .join(" ");
}

export function setUpOverlays() {
    byId("show-stats").onclick = () => showScoreboard(true);
    byId("show-help").onclick = () => (byId("help").hidden = false);
    onSegment("stats-side", (suffix) => {
        statSuffix = suffix;
        showScoreboard(true);
    });
    for (const overlay of [byId("stats"), byId("help")]) {
        overlay.onclick = ({ target }) => {
            if (target === overlay || target === overlay.querySelector(".close")) overlay.hidden = true;
        };
    }
}
