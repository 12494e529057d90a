import js from "@eslint/js";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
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
    plugins: { "import-x": importX },
    settings: { "import-x/resolver-next": [createNodeResolver()] },
    rules: {
      "import-x/no-cycle": "error",
      "no-console": "error",
      "no-new-func": "error",
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: "^[^.]", message: "The library has no dependencies." }] },
      ],
    },
  },
  {
    // A bundler must keep these, and all that they name, in every bundle.
    files: ["js/**"],
    ignores: ["js/worker.js"],
    rules: {
      "no-restricted-syntax": [
        "error",
        ...[
          "Program > :statement:not(:declaration, ImportDeclaration)",
          ":matches(Program, ExportNamedDeclaration) > VariableDeclaration > [id.type!=Identifier]",
          "StaticBlock",
        ].map((selector) => ({ selector, message: "At the top level, only declare plain names." })),
      ],
    },
  },
  {
    ignores: ["js/**"],
    languageOptions: { globals: { ...globals.nodeBuiltin, ...globals.browser } },
  },
  { files: ["**/*.cjs"], languageOptions: { globals: globals.commonjs } },
];
