import js from "@eslint/js";
import globals from "globals";

const MARKUP = "Players' names must never be read as markup: use element() or textContent.";

export default [
    js.configs.recommended,
    {
        languageOptions: { globals: globals.browser },
        rules: { eqeqeq: "error", "no-shadow": "error", "prefer-const": "error" },
    },
    { files: ["tests/**"], languageOptions: { globals: globals.node } },
    {
        files: ["web/**"],
        rules: {
            "no-restricted-properties": [
                "error",
                ...["innerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: MARKUP })),
            ],
        },
    },
];
