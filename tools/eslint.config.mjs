import js from "@eslint/js";
import globals from "globals";

// Patterns count from the repository's root, where ./dev lint runs eslint with --config.
export default [
    js.configs.recommended,
    { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
    { files: ["client/web/**"], languageOptions: { globals: globals.browser } },
    { ignores: ["client/web/**"], languageOptions: { globals: globals.node } },
    {
        // Ubuntu 22.04 ships Node 12.
        files: ["client/starters/**"],
        languageOptions: { sourceType: "commonjs", ecmaVersion: 2019 },
        rules: {
            "no-restricted-syntax": [
                "error",
                { selector: "Literal[value=/^node:/]", message: "Node 12 has no node: prefix." },
                {
                    selector: "MemberExpression[property.name=/^(at|findLast|hasOwn|replaceAll)$/]",
                    message: "Node 12 lacks this method.",
                },
            ],
        },
    },
];
