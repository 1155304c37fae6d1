// The rounds of a match, and the dialog that corrects which of them count.

/** @import { Match, Round } from "./types.js" */
import { request, run } from "./api.js";
import { byId, clockText, element, tick, ticked } from "./dom.js";
import { during } from "./status.js";
import { change } from "./store.js";

/** Every round that the server played. @param {Match} match @returns {Promise<Round[]>} */
export async function roundsOf(match) {
    const job = await run({ verb: "info", demos: [match.id], options: [["all"]] });
    return (await request(job.files[0].url)).rounds;
}

/** @param {Round} round */
function roundRow(round) {
    const winner = round.winner_team ?? round.winner;
    const outcome = [
        winner && `${winner} win`,
        round.reason?.replaceAll("_", " "),
        !round.live && round.kind,
    ];
    return element(
        "li",
        "",
        tick(
            String(round.played),
            round.live,
            element("b", "", String(round.played)),
            element("span", "faint", `at ${clockText(round.start)}`),
            element("span", "grow", outcome.filter(Boolean).join(", ")),
            round.doubtful && element("span", "notice", "in doubt"),
        ),
    );
}

/** @param {Match} match */
export function correctRounds(match) {
    const [dialog, status] = [byId("rounds", HTMLDialogElement), byId("rounds-status")];
    // A list of its own, so that a late answer about another match cannot fill it.
    const list = Object.assign(element("ul", "scroll"), { id: "round-list" });
    const save = (/** @type {string | null} */ live) =>
        during(status, "Saving", async () => {
            if (live === "") throw new Error("Tick at least one round.");
            await change("rounds", { id: match.id, live });
            dialog.close();
        });
    byId("round-list").replaceWith(list);
    byId("rounds-save").onclick = () => save(ticked(list));
    Object.assign(byId("rounds-forget"), { hidden: !match.corrected, onclick: () => save(null) });
    dialog.showModal();
    during(status, "Reading the demo", async () => list.append(...(await roundsOf(match)).map(roundRow)));
}
