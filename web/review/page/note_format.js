// Notes as they are stored, which docs/review-notes.md describes. Whatever is not understood is carried along.

import { review } from "./state.js";

/**
 * @typedef {{start: number, field: string, text: string, edited: number, origin?: string}} Entry
 * @typedef {Entry & {time: number, layer: number, covered: boolean, points: number[]}} Stroke
 * @typedef {{version: number, recording: string, entries: Entry[], otherKeys: Record<string, unknown>}} NoteSet
 */

export const NOTES_FORMAT = "demradar-notes";
export const NOTES_VERSION = 2;
export const TEXT_FIELDS = ["tactic_t", "tactic_ct", "note"];
/** A later release may put a round's start a packet earlier or later. */
const SAME_ROUND_SECONDS = 0.5;
/** Each packet with a wrong time stamp made a recording up to a minute longer for release 0.1.0. */
const MOST_DRIFT_SECONDS = 180;

/** What two cuts of one recording share. */
export const recordingOpening = ({ recording } = review) =>
    `${recording.map} ${recording.serverTime?.toFixed(1)} `;
export const recordingName = (of = review) => recordingOpening(of) + of.recording.duration.toFixed(1);

/** @param {number} a @param {number} b */
export const sameStart = (a, b) => Math.abs(a - b) < SAME_ROUND_SECONDS;

/** The start of the round that begins at about this time. @param {number} time */
function roundStartNear(time) {
    const near = review.recording.roundStarts.filter((start) => sameStart(start, time));
    return near.sort((a, b) => Math.abs(a - time) - Math.abs(b - time)).at(0);
}

/** @param {Entry} entry @returns {entry is Stroke} */
export function isStroke(entry) {
    const { field, time, layer, points } = /** @type {Stroke} */ (entry);
    return (
        field === "stroke" &&
        Array.isArray(points) &&
        [time, layer, points[1], ...points].every(Number.isFinite)
    );
}

/** Version 1 kept a deleted note as an empty text. @param {Entry | null} entry @returns {entry is Entry} */
export function isEntry(entry) {
    if (typeof entry?.text !== "string" || typeof entry.start !== "number") return false;
    return entry.text !== "" || !TEXT_FIELDS.includes(entry.field);
}

/** Equal for two entries that say the same of the same round. @param {Entry} entry */
export function contentOf(entry) {
    const content = { ...entry, start: roundStartNear(entry.start) ?? entry.start, edited: 0 };
    return JSON.stringify(Object.entries(content).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** As a user counts them: all the strokes of one moment are one drawing. @param {Entry[]} entries */
export function countNotes(entries) {
    const texts = entries.filter(({ field }) => TEXT_FIELDS.includes(field));
    return texts.length + new Set(entries.filter(isStroke).map(({ time }) => time)).size;
}

/** @param {string} json */
export function parseJson(json) {
    try {
        return JSON.parse(json);
    } catch {
        return null;
    }
}

/** @param {string} json @returns {NoteSet | null} */
export function parseNotes(json) {
    const { format, version, recording, entries, ...otherKeys } = parseJson(json) ?? {};
    if (format !== NOTES_FORMAT || !Array.isArray(entries)) return null;
    return { version, recording: String(recording), entries: entries.filter(isEntry), otherKeys };
}

/** The JSON of each set of notes in a saved copy; a cut list's has one for each recording. @param {string} json */
export function splitSets(json) {
    const stored = parseJson(json);
    return Array.isArray(stored) ? stored.map((set) => JSON.stringify(set)) : [json];
}

/** @param {Entry[]} entries @param {Record<string, unknown>} otherKeys */
export function formatNotes(entries, otherKeys) {
    const head = { format: NOTES_FORMAT, version: NOTES_VERSION, recording: recordingName() };
    return JSON.stringify({ ...head, ...otherKeys, entries });
}

/** How much longer release 0.1.0 took this recording to be, if these notes can be of it; else 0.
 * @param {NoteSet} notes */
function driftOf({ version, recording }) {
    const drift = Number(recording.slice(recordingOpening().length)) - review.recording.duration;
    return version === 1 && recording !== recordingName() && drift > 0 && drift < MOST_DRIFT_SECONDS
        ? drift
        : 0;
}

/** Rounds before the first wrong stamp have not moved, and those after the last are earlier by the whole drift.
 * @param {Entry[]} entries in order of time @param {number} drift */
function exactStarts(entries, drift) {
    let drifted = false;
    return entries.map(({ start }) => {
        const unmoved = drifted ? undefined : roundStartNear(start);
        const moved = roundStartNear(start - drift);
        drifted ||= unmoved === undefined && moved !== undefined;
        return unmoved ?? moved;
    });
}

/** Puts the entries on this page's rounds, and says how sure it is that they are of this recording.
 * @param {NoteSet} notes @returns {{fit: "same" | "alike" | "other", entries: Entry[]}} */
export function placeNotes(notes) {
    const { recording } = notes;
    if (!recording.startsWith(recordingOpening())) {
        const texts = notes.entries.filter(({ field }) => TEXT_FIELDS.includes(field));
        return { fit: "other", entries: texts.map((entry) => ({ origin: recording, ...entry })) };
    }
    const drift = driftOf(notes);
    if (!drift) return { fit: recording === recordingName() ? "same" : "alike", entries: notes.entries };
    const entries = notes.entries.toSorted((a, b) => a.start - b.start);
    const starts = exactStarts(entries, drift);
    /** Between two wrong stamps, a round is earlier by a part of the drift. @param {number} old */
    const likelyStart = (old) =>
        review.recording.roundStarts.findLast((start) => start <= old && old - start < drift) ?? old;
    return {
        fit: starts.includes(undefined) ? "alike" : "same",
        entries: entries.map((entry, index) => ({
            ...entry,
            start: starts[index] ?? likelyStart(entry.start),
        })),
    };
}
