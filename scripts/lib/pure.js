// A bundler drops an unused variable only if it can prove that making the value has no effect, and
// it gives up at a call or even a property read. The library's values have none, and this says so.
import { readFile } from "node:fs/promises";
import ts from "typescript";

/**
 * Whether every bundler sees for itself that evaluating this has no effect.
 * @param {ts.Node} node
 * @returns {boolean}
 */
function isPlain(node) {
  if (ts.isFunctionLike(node)) return true;
  const isOpaque =
    ts.isCallLikeExpression(node) ||
    ts.isPropertyAccessExpression(node) ||
    ts.isElementAccessExpression(node) ||
    ts.isSpreadElement(node) ||
    ts.isSpreadAssignment(node) ||
    ts.isTemplateExpression(node) ||
    ts.isBinaryExpression(node);
  return !isOpaque && !ts.forEachChild(node, (child) => !isPlain(child));
}

/**
 * The module, with the value of each top-level variable marked as pure.
 * @param {string} text
 */
function markPure(text) {
  const file = ts.createSourceFile("module.js", text, ts.ScriptTarget.Latest);
  const values = file.statements
    .filter(ts.isVariableStatement)
    .flatMap(({ declarationList }) => declarationList.declarations)
    .flatMap(({ initializer }) => (initializer && !isPlain(initializer) ? [initializer] : []));
  return values.reduceRight(
    (marked, { pos, end }) =>
      `${marked.slice(0, pos)} /* @__PURE__ */ (() => (${marked.slice(pos, end)}))()${marked.slice(end)}`,
    text,
  );
}

/** @type {import("esbuild").Plugin} */
export const markingPure = {
  name: "mark pure",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.js$/ }, async ({ path }) => ({
      contents: markPure(await readFile(path, "utf8")),
    })),
};
