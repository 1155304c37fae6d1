// The filters that searches and heatmaps share.

import { choiceField, flagField, listField, textField } from "./fields.js";

const FILTERS = {
    event: () =>
        choiceField("event", "Find", {
            "": "Whatever fits",
            round: "Rounds",
            kill: "Kills",
            death: "Deaths",
            plant: "Bomb plants",
            defuse: "Defuses",
            clutch: "Clutches",
            multikill: "Multi-kills",
            grenade: "Grenades",
        }),
    team: () => listField("team", "Team", "teams"),
    player: () => listField("player", "Player", "players"),
    victim: () => listField("victim", "Victim", "players"),
    map: () => listField("map", "Map", "maps"),
    side: () => choiceField("side", "Side", { "": "Both", t: "Terrorists", ct: "Counter-Terrorists" }),
    weapon: () => textField("weapon", "Weapon", "awp, ak47, smoke"),
    kills: () =>
        choiceField("kills", "Kills in the round", [
            ["", "Any"],
            ...["2", "3", "4", "5"].map((count) => [count, `${count} or more`]),
        ]),
    place: () => textField("place", "Where it happens", "Ramp"),
    "player-place": () => textField("player-place", "Where the player stands", "Ramp"),
    site: () => choiceField("site", "Bomb site", { "": "Any", A: "A", B: "B" }),
    buy: () =>
        choiceField("buy", "Buy (an estimate)", {
            "": "Any",
            pistol: "Pistol",
            eco: "Eco",
            force: "Force",
            full: "Full",
        }),
    alive: () => textField("alive", "Players alive", "3v2"),
    rounds: () => textField("rounds", "Rounds", "3,5-7 or pistol"),
    between: () => textField("between", "Seconds into the round", "20-40"),
    headshot: () => flagField("headshot", "Headshots"),
    won: () => flagField("won", "Rounds won"),
    lost: () => flagField("lost", "Rounds lost"),
    "after-plant": () => flagField("after-plant", "After the plant"),
};

/** @param {...keyof typeof FILTERS} names */
export const filterFields = (...names) => names.map((name) => FILTERS[name]());
