// A coach's notes and names for tactics: kept in the browser, and in saved copies of the page.
// This is a stored format, which docs/data.md describes. Whatever is not understood is carried along.

import { review } from "./state.js";

/**
 * @typedef {{start: number, field: string, text: string, edited: number}} NoteEntry
 * @typedef {{format: string, version: number, recording: string, entries: NoteEntry[]}} Notes
 */

const NOTES_FORMAT = "demradar-notes";
const NOTES_VERSION = 1;
/** A later release may put a round's start a packet earlier or later. */
const SAME_ROUND_SECONDS = 0.5;

/** @type {NoteEntry[]} */
const noteEntries = [];
let otherNoteFields = {};

/** Goes up with each change. */
export let notesRevision = 0;

const recordingName = () =>
    `${review.recording.map} ${review.recording.serverTime?.toFixed(1)} ${review.recording.duration.toFixed(1)}`;

/** A team's own page keeps its notes apart, so that those on the full page cannot get into its copies. */
const storageKey = () => `${NOTES_FORMAT} ${recordingName()} ${review.perspective ?? ""}`;

/** @param {number} start @param {string} field */
const findEntry = (start, field) =>
    noteEntries.find((entry) => entry.field === field && Math.abs(entry.start - start) < SAME_ROUND_SECONDS);

/** @param {number} start the round's @param {string} field */
export const noteOn = (start, field) => findEntry(start, field)?.text ?? "";

/** @param {NoteEntry} entry */
function keepIfNewer(entry) {
    const old = findEntry(entry.start, entry.field);
    if (!old) noteEntries.push(entry);
    else if (entry.edited > old.edited) Object.assign(old, entry);
    notesRevision++;
}

/** @param {string | null} json @returns {Notes | null} */
export function parseNotes(json) {
    try {
        const notes = JSON.parse(json ?? "null");
        return notes?.format === NOTES_FORMAT && Array.isArray(notes.entries) ? notes : null;
    } catch {
        return null;
    }
}

/** @param {Notes} notes */
export const belongHere = (notes) => notes.recording === recordingName();

/** Of two texts for the same thing, the one edited later stays. @param {Notes | null} notes */
export function mergeNotes(notes) {
    if (!notes) return;
    otherNoteFields = { ...otherNoteFields, ...notes };
    for (const entry of notes.entries)
        if (typeof entry?.text === "string" && typeof entry.start === "number") keepIfNewer(entry);
}

export function notesJson() {
    return JSON.stringify({
        version: NOTES_VERSION,
        ...otherNoteFields,
        format: NOTES_FORMAT,
        recording: recordingName(),
        entries: noteEntries,
    });
}

/** Takes in what the browser holds, perhaps from another tab, and stores the result. False if it cannot. */
export function syncNotes() {
    try {
        mergeNotes(parseNotes(localStorage.getItem(storageKey())));
        if (noteEntries.length) localStorage.setItem(storageKey(), notesJson());
        return true;
    } catch {
        return false;
    }
}

/** An emptied text stays as an entry, so that it outlasts an older copy's.
 * @param {number} start @param {string} field @param {string} text */
export function writeNote(start, field, text) {
    keepIfNewer({
        start,
        field,
        text,
        edited: Math.max(Date.now(), (findEntry(start, field)?.edited ?? 0) + 1),
    });
    return syncNotes();
}
