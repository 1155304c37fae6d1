// Remembers what the forms hold from one run to the next.

/** @import { Choices } from "./types.js" */
import { post } from "./api.js";

/** @type {Required<Choices>} */
export const choices = { forms: {}, names: [], logos: [] };
/** @type {HTMLFormElement[]} */
const forms = [];
let lastSave = Promise.resolve();

const send = () => post("choices", choices);
export const saveChoices = () => (lastSave = lastSave.then(send, send));

/** @param {HTMLFormElement} form */
const fieldsOf = (form) =>
    /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name], [data-remember]")]);

/** @param {HTMLFormElement} form */
export function remember(form) {
    const save = () => {
        choices.forms[form.id] = Object.fromEntries(
            fieldsOf(form).map((field) => [
                field.name || field.id,
                field.type === "checkbox" ? field.checked : field.value,
            ]),
        );
        saveChoices();
    };
    forms.push(form);
    form.addEventListener("change", save);
    form.addEventListener("reset", () => setTimeout(save));
}

/** @param {Choices} saved */
export function restoreChoices(saved) {
    Object.assign(choices, saved);
    for (const form of forms)
        for (const field of fieldsOf(form)) {
            const value = choices.forms[form.id]?.[field.name || field.id];
            if (typeof value === "boolean") field.checked = value;
            else if (value !== undefined && offers(field, value)) field.value = value;
        }
}

/** @param {HTMLElement} field @param {string} value */
const offers = (field, value) =>
    !(field instanceof HTMLSelectElement) || [...field.options].some((option) => option.value === value);
