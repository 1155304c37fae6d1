// The browser's local storage. What it refuses is held in memory, and offered to it again with each write.

/** Null stands for a removal. @type {Map<string, string | null>} */
const refusedItems = new Map();

export const storageRefuses = () => refusedItems.size > 0;

/** @param {string} prefix @returns {Map<string, string>} */
export function readItems(prefix) {
    /** @type {Map<string, string>} */
    const items = new Map();
    try {
        for (const key of Object.keys(localStorage))
            if (key.startsWith(prefix)) items.set(key, localStorage.getItem(key) ?? "");
    } catch {
        // A browser that forbids storage has none to read.
    }
    for (const [key, value] of refusedItems) {
        if (value === null) items.delete(key);
        else if (key.startsWith(prefix)) items.set(key, value);
    }
    return items;
}

/** Items are stored in their order, so that none is marked as taken before it is safe.
 * @param {string} key @param {string | null} value null removes it */
export function writeItem(key, value) {
    refusedItems.set(key, value);
    try {
        if (value === null) localStorage.removeItem(key); // at once, since it may make room for the others
        for (const [waiting, text] of refusedItems) {
            if (text === null) localStorage.removeItem(waiting);
            else localStorage.setItem(waiting, text);
            refusedItems.delete(waiting);
        }
    } catch {
        // It is full or forbidden; storageRefuses() tells.
    }
}
