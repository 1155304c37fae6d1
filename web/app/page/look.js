// The fields for how a video or the live radar looks.

/** @import { CommandOption } from "./types.js" */
import { choiceField, flagField, optionsOf } from "./fields.js";

/** @type {Record<string, {label: string, options: CommandOption[]}>} */
const LAYOUTS = {
    full: { label: "Full screen, 1920 × 1080", options: [] },
    small: { label: "Full screen, 1280 × 720", options: [["size", "1280x720"]] },
    corner: { label: "A corner over game footage, 400 × 400", options: [["layout", "corner"]] },
    vertical: { label: "A short for phones, 1080 × 1920", options: [["layout", "vertical"]] },
};

export function lookFields() {
    const layout = choiceField(
        "layout",
        "Layout",
        Object.entries(LAYOUTS).map(([name, { label }]) => [name, label]),
    );
    layout.className = "wide";
    return [
        layout,
        choiceField("view", "Camera", {
            "": "Automatic",
            full: "The whole map",
            floors: "Floor by floor",
            action: "Close to the action",
        }),
        choiceField("perspective", "Players shown", {
            "": "Everybody",
            t: "What T could see",
            ct: "What CT could see",
        }),
        choiceField("map-mode", "Map", { "": "Textured", flat: "Flat", overview: "The game's overview" }),
        choiceField("colours", "Colours", { "": "Red and blue", "colour-blind": "For the colour-blind" }),
        flagField("transparent", "No background"),
    ];
}

/** The options of some fields, with the layout spelled out. @param {HTMLElement} parent */
export const lookOptions = (parent) =>
    optionsOf(parent).flatMap((option) =>
        option[0] === "layout" ? LAYOUTS[option[1] ?? "full"].options : [option],
    );
