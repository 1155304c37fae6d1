// Bars that lead to their rounds.

/** @import { Habit } from "./types.js" */
/** @import { Extent } from "./rounds.js" */
import { html, percent, styled } from "./dom.js";
import { count } from "./rounds.js";

/** @typedef {{name: string, habit: Habit, colour: string}} Share */

/** One bar in parts, with each part's count under it. @param {string} title @param {Share[]} shares */
export function splitBar(title, shares) {
    const seen = shares.filter(({ habit }) => habit.rounds > 0);
    const parts = seen.map(({ habit, colour }) =>
        styled(html("i"), { width: percent(habit.rounds / habit.of), "--colour": colour }),
    );
    const keys = seen.map(({ name, habit, colour }) =>
        styled(html("span.share", `${name} in `, count(habit, `${title}: ${name}`)), { "--colour": colour }),
    );
    return html("div.split", html("h4", title), html("div.bar", parts), html("p.key", keys));
}

/** A label, a bar and a count for each habit.
 * @param {Habit[]} habits @param {(habit: Habit) => string} nameOf @param {string} title @param {Extent} extent */
export function ranking(habits, nameOf, title, extent) {
    const rows = habits.map((habit) =>
        styled(html("li", html("span", nameOf(habit)), count(habit, `${title}: ${nameOf(habit)}`, extent)), {
            "--share": percent(habit.rounds / habit.of),
        }),
    );
    return html("ul.ranking", rows);
}
