import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/dist/", "**/build/", "js/generated/", ".cache/"] },
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
    },
  },
  {
    // The library runs in every engine, so it reaches anything else through globalThis.
    files: ["js/**"],
    languageOptions: { globals: globals["shared-node-browser"] },
    rules: {
      "no-console": "error",
      "no-new-func": "error",
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: "^[^.]", message: "The library has no dependencies." }] },
      ],
    },
  },
  {
    ignores: ["js/**"],
    languageOptions: { globals: { ...globals.nodeBuiltin, ...globals.browser } },
  },
  { files: ["**/*.cjs"], languageOptions: { globals: globals.commonjs } },
];
