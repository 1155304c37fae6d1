// Small helpers for the document. Text only ever enters it as text, never as markup.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id @param {new () => T} [kind] @returns {T}
 */
export function byId(id, kind) {
    const found = document.getElementById(id);
    if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page has no fitting #${id}`);
    return /** @type {T} */ (found);
}

/** @param {string} selector @param {ParentNode} within */
export const all = (selector, within = document) =>
    /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {...(Node | string | null | false)} children */
export function element(tag, className, ...children) {
    const made = document.createElement(tag);
    made.className = className;
    for (const child of children) if (child) made.append(child);
    return made;
}

/** @param {string} label @param {() => unknown} act */
export const button = (label, act, className = "") =>
    Object.assign(element("button", className, label), { type: "button", onclick: act });

/** @param {string} value @param {boolean} checked @param {...(Node | string | false)} label */
export const tick = (value, checked, ...label) =>
    element(
        "label",
        "tick",
        Object.assign(element("input", ""), { type: "checkbox", value, checked }),
        ...label,
    );

/** The ticked values, as a list for an option. @param {HTMLElement} parent */
export const ticked = (parent) =>
    [...parent.querySelectorAll("input")]
        .filter((box) => box.checked)
        .map((box) => box.value)
        .join(",");

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/** Rebuilds only the rows whose item has changed. A row that is replaced loses the focus, and a click in progress.
 * @template Item @param {HTMLElement} parent @param {Item[]} items @param {(item: Item) => HTMLElement} build */
export function showList(parent, items, build) {
    const keys = items.map((item) => JSON.stringify(item));
    const wanted = new Set(keys);
    for (const row of [...parent.children]) if (!wanted.has(shown.get(row) ?? "")) row.remove();
    keys.forEach((key, place) => {
        const old = parent.children[place];
        if (old && shown.get(old) === key) return;
        shown.set(parent.insertBefore(build(items[place]), old ?? null), key);
    });
    while (parent.children.length > items.length) parent.lastElementChild?.remove();
}

/** Keeps what is chosen, if it is still offered.
 * @param {HTMLSelectElement} select @param {string[][]} choices values and their labels */
export function fillSelect(select, choices) {
    const chosen = select.value;
    showList(select, choices, ([value, label]) => new Option(label, value));
    select.value = choices.some(([value]) => value === chosen) ? chosen : choices[0]?.[0];
}

/** @param {number} seconds */
export const clockText = (seconds) =>
    `${Math.floor(seconds / 60)}:${String(Math.floor(seconds) % 60).padStart(2, "0")}`;

/** @param {number} count @param {string} noun */
export const counted = (count, noun, plural = `${noun}s`) => `${count} ${count === 1 ? noun : plural}`;
