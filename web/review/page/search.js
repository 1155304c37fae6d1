// Finding typed words among a round's phrases, whatever their case, accents and apostrophes.

/** @param {string} text */
const wordsOf = (text) =>
    text
        .normalize("NFKD")
        .toLowerCase()
        .replace(/[\p{M}'’‘`"“”„«»]/gu, "")
        .split(/[\s,;:]+/)
        .map((word) => word.replace(/(?<=.)[.!?]+$/, ""))
        .filter(Boolean);

/** A site's letter, a count and a joining word say nothing as a part of another word. @param {string} word */
const standsWhole = (word) => /^([a-z]|\d+|at|via)$/.test(word);

/** Whether two typed words speak of one thing, as in "at B", "2 A" and "B via". @param {string} before @param {string} word */
const goTogether = (before, word) =>
    /^(\d+|at|via)$/.test(before) || (/^([a-z]|split)$/.test(before) && /^(via|split)$/.test(word));

/** The typed words, in groups that must each be found within one phrase. @param {string} query */
export function parseQuery(query) {
    /** @type {string[][]} */
    const groups = [];
    wordsOf(query).forEach((word, index, words) => {
        if (index > 0 && goTogether(words[index - 1], word)) groups[groups.length - 1].push(word);
        else groups.push([word]);
    });
    return groups;
}

/** In order, but perhaps with others between: "B via" is in "B split via Ramp".
 * @param {string[]} phrase @param {string[]} group */
function holdsGroup(phrase, group) {
    let next = 0;
    return group.every((typed) => {
        const fits = (/** @type {string} */ word) =>
            standsWhole(typed) ? word === typed : word.includes(typed);
        next = phrase.findIndex((word, place) => place >= next && fits(word)) + 1;
        return next > 0;
    });
}

/** @param {string[][]} query @param {string[]} texts each a phrase, or several with commas between */
export function mentions(query, texts) {
    const phrases = texts.flatMap((text) => text.split(/[,\n]/)).map(wordsOf);
    return query.every((group) => phrases.some((phrase) => holdsGroup(phrase, group)));
}
