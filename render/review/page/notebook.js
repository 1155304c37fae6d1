// The form for notes, and saving them into a copy of the page.

import { byId, outdated, toast } from "./dom.js";
import {
    belongHere,
    mergeNotes,
    noteOn,
    notesJson,
    notesRevision,
    parseNotes,
    syncNotes,
    writeNote,
} from "./notes.js";
import { SIDE_KEYS, clipStart, clipTitle } from "./rounds.js";
import { currentClip, review, state, update } from "./state.js";

const NOTE_FIELDS = ["tactic_t", "tactic_ct", "note"];
const STORED_NOTES = "#stored-notes";

/** @param {string} field */
const noteField = (field) =>
    field === "note" ? byId(field, HTMLTextAreaElement) : byId(field, HTMLInputElement);

/** @param {Element} original the page as it was before any script ran */
function saveCopy(original) {
    const store = original.querySelector(STORED_NOTES);
    if (store) store.textContent = notesJson().replaceAll("<", "\\u003c");
    const link = document.createElement("a");
    link.href = URL.createObjectURL(
        new Blob(["<!doctype html>\n", original.outerHTML], { type: "text/html" }),
    );
    link.download = `${review.recording.map.replace(/[^\w-]/g, "_")}-notes.html`;
    link.click();
}

async function loadNotes() {
    const input = byId("notes-file", HTMLInputElement);
    const text = await input.files?.[0]?.text();
    input.value = "";
    if (text === undefined) return;
    const notes = parseNotes(
        new DOMParser().parseFromString(text, "text/html").querySelector(STORED_NOTES)?.textContent ?? null,
    );
    if (!notes) return toast("That file holds no notes. Choose one made with “Save a copy”.");
    if (!belongHere(notes) && !confirm("These notes were made on another recording. Load them all the same?"))
        return;
    mergeNotes(notes);
    syncNotes();
    update();
    toast("Notes loaded");
}

export function showNotebook() {
    if (!outdated("notebook", [state.clip, notesRevision])) return;
    const clip = currentClip();
    byId("notes-title").textContent = `Notes · ${clipTitle(clip)}`;
    for (const side of SIDE_KEYS)
        noteField(`tactic_${side}`).placeholder = clip.round?.[`tactic_${side}`] ?? "Name the tactic";
    for (const field of NOTE_FIELDS) {
        const text = noteOn(clipStart(clip), field);
        if (noteField(field).value !== text) noteField(field).value = text;
    }
}

/** Call it before the page is changed. */
export function setUpNotebook() {
    const original = /** @type {Element} */ (document.documentElement.cloneNode(true));
    mergeNotes(parseNotes(document.querySelector(STORED_NOTES)?.textContent ?? null));
    syncNotes();
    for (const field of NOTE_FIELDS) {
        // Play must not run on into another round while the user writes about this one.
        noteField(field).onfocus = () => update({ playing: false });
        noteField(field).oninput = () => {
            if (!writeNote(clipStart(currentClip()), field, noteField(field).value))
                toast("This browser cannot keep notes. Save a copy before you close the page.");
            update();
        };
    }
    byId("save-copy").onclick = () => saveCopy(original);
    byId("load-notes").onclick = () => byId("notes-file").click();
    byId("notes-file").onchange = loadNotes;
}
