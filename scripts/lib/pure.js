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
 * The values in a top-level statement that need the mark, each with what must come before it.
 * @param {ts.Statement} statement
 * @returns {{ pos: number, end: number, prefix?: string }[]}
 */
function opaqueValues(statement) {
  if (ts.isVariableStatement(statement)) {
    return statement.declarationList.declarations.flatMap(({ initializer }) =>
      initializer && !isPlain(initializer) ? [initializer] : [],
    );
  }
  if (!ts.isClassDeclaration(statement)) return [];
  const { members, modifiers, name, pos, end } = statement;
  if (!members.some((member) => member.name && ts.isComputedPropertyName(member.name))) return [];
  return [{ pos: modifiers?.end ?? pos, end, prefix: `\nconst ${name?.text} =` }];
}

/** @param {string} text A module. */
function markPure(text) {
  const { statements } = ts.createSourceFile("module.js", text, ts.ScriptTarget.Latest);
  return statements.flatMap(opaqueValues).reduceRight((marked, { pos, end, prefix = "" }) => {
    const value = `/* @__PURE__ */ (() => (${marked.slice(pos, end)}))()`;
    return `${marked.slice(0, pos)}${prefix} ${value}${marked.slice(end)}`;
  }, text);
}

/** @type {import("esbuild").Plugin} */
export const markingPure = {
  name: "mark pure",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.js$/ }, async ({ path }) => ({
      contents: markPure(await readFile(path, "utf8")),
    })),
};
