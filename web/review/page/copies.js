// Notes that come and go in files: saving a copy of the page, and taking the notes of one.

/** @import { Entry } from "./note_format.js" */
import { byId, counted, outdated, toast } from "./dom.js";
import { countNotes, parseNotes, placeNotes } from "./note_format.js";
import {
    allNotes,
    belongsTo,
    notesJson,
    notesRevision,
    openNotes,
    refreshNotes,
    settleStrays,
    strayNotes,
    takeNotes,
} from "./notes.js";
import { review } from "./state.js";
import { storageRefuses } from "./storage.js";

const STORED_NOTES = "#stored-notes";
const QUESTIONS = {
    alike: "These notes were made on a recording that begins like this one but has another length. Load them?",
    other: "These notes were made on another match. Load their texts all the same? They will be listed apart from the rounds, and drawings are left out.",
};

/** The notes as they were when the page was opened, or last saved. */
let notesInCopy = "";

const entriesOnlyInFile = () => allNotes.filter(({ inFile }) => inFile).map(({ entry }) => entry);

/** @param {Element} original the page as it was before any script ran */
function saveCopy(original) {
    const store = original.querySelector(STORED_NOTES);
    notesInCopy = notesJson();
    if (store) store.textContent = notesInCopy.replaceAll("<", "\\u003c");
    const link = document.createElement("a");
    link.href = URL.createObjectURL(
        new Blob(["<!doctype html>\n", original.outerHTML], { type: "text/html" }),
    );
    link.download = review.fileName;
    link.click();
}

/** @param {Entry[]} entries @param {Record<string, unknown>} [otherKeys] */
function takeAndTell(entries, otherKeys) {
    const taken = takeNotes(entries, otherKeys);
    const count = counted(countNotes(taken), "note");
    const known = countNotes(entries) - countNotes(taken);
    const apart = countNotes(taken.filter((entry) => !review.clips.some((clip) => belongsTo(entry, clip))));
    const sentences = [
        storageRefuses() && taken.length > 0
            ? `This browser refused to store ${count}. Save a copy before you close the page.`
            : `Took ${count}.`,
        known > 0 && `You already had ${known}.`,
        apart > 0 && `${apart} fit no round of this page: see “Other notes”.`,
    ];
    toast(sentences.filter(Boolean).join(" "));
}

async function loadNotes() {
    const input = byId("notes-file", HTMLInputElement);
    const text = await input.files?.[0]?.text().catch(() => "");
    input.value = "";
    if (text === undefined) return;
    const copy = new DOMParser().parseFromString(text, "text/html");
    const notes = parseNotes(copy.querySelector(STORED_NOTES)?.textContent ?? "");
    if (!notes?.entries.length) return toast("That file holds no notes. Choose one made with “Save a copy”.");
    const { fit, entries } = placeNotes(notes);
    if (fit === "same" || confirm(QUESTIONS[fit])) takeAndTell(entries, notes.otherKeys);
}

/** @param {boolean} wanted */
function answerStrays(wanted) {
    const entries = strayNotes().flatMap((set) => set.entries);
    if (wanted) takeAndTell(entries);
    settleStrays(entries);
    refreshNotes();
}

export function showCopies() {
    if (!outdated("copies", notesRevision)) return;
    const inFile = countNotes(entriesOnlyInFile());
    const strays = countNotes(strayNotes().flatMap((set) => set.entries));
    byId("storage-refused").hidden = !storageRefuses();
    byId("in-file").hidden = inFile === 0;
    byId("in-file-text").textContent = `Only in this file: ${counted(inFile, "note")}, with a dashed edge.`;
    byId("strays").hidden = strays === 0;
    byId("strays-text").textContent =
        `This browser has ${counted(strays, "note")} from another page that may be of this match.`;
}

/** Call it before the page is changed. */
export function setUpCopies() {
    const original = /** @type {Element} */ (document.documentElement.cloneNode(true));
    openNotes(document.querySelector(STORED_NOTES)?.textContent ?? "");
    notesInCopy = notesJson();
    byId("save-copy").onclick = () => saveCopy(original);
    byId("load-notes").onclick = () => byId("notes-file").click();
    byId("notes-file").onchange = loadNotes;
    byId("keep-notes").onclick = () => takeAndTell(entriesOnlyInFile());
    byId("take-strays").onclick = () => answerStrays(true);
    byId("ignore-strays").onclick = () => answerStrays(false);
    addEventListener("beforeunload", (event) => {
        if (storageRefuses() && notesJson() !== notesInCopy) event.preventDefault();
    });
}
