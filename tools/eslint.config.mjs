import js from "@eslint/js";
import globals from "globals";

// Patterns count from the repository's root, where ./dev lint runs eslint with --config.
export default [
    js.configs.recommended,
    { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
    { files: ["client/web/**"], languageOptions: { globals: globals.browser } },
    { ignores: ["client/web/**"], languageOptions: { globals: globals.node } },
    { files: ["client/starters/**"], languageOptions: { sourceType: "commonjs" } },
];
