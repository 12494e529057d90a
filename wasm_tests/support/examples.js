// Turns the examples in a Markdown page into modules that check the results stated in comments:
//   median([1, 2, 4]); // => 2
import ts from "typescript";
import { arrayOf, difference, near } from "./compare.js";

/** The ```js blocks of a page, each with its first line's number. */
export function examplesIn(markdown) {
  return [...markdown.matchAll(/^ *```(?:js|javascript)\n(.*?)^ *```$/gms)].map((match) => ({
    line: markdown.slice(0, match.index).split("\n").length + 1,
    code: match[1],
  }));
}

/** `Int32Array [1, 2]` and `Map [[k, v]]` stand for such objects, and `3.14…` for a rounded number. */
function expectation(text) {
  return text
    .replace(
      /(-?\d+(?:\.(\d+))?)…/g,
      (_, number, decimals = "") => `$near(${number}, 1e-${decimals.length})`,
    )
    .replace(/(\w+Array) (\[[^\]]*\])/g, "$$arrayOf($1, $2)")
    .replace(/^Map (.*)/, "new Map($1)");
}

/** The expression whose value a comment after this statement states. */
function subjectOf(statement) {
  if (ts.isVariableStatement(statement))
    return statement.declarationList.declarations.at(-1).initializer;
  if (!ts.isExpressionStatement(statement)) return undefined;
  const { expression } = statement;
  const isLog =
    ts.isCallExpression(expression) && expression.expression.getText() === "console.log";
  return isLog ? expression.arguments[0] : expression;
}

/** Wraps each stated expression in `$stated(value, expectation)`. */
export function instrument(code) {
  const edits = [];
  const visit = (node) => {
    const stated = subjectOf(node) && /^\s*\/\/ => (.*)/.exec(code.slice(node.end))?.[1];
    if (!stated) return ts.forEachChild(node, visit);
    const subject = subjectOf(node);
    edits.unshift([
      subject.getStart(),
      subject.end,
      `$stated(${subject.getText()}, ${expectation(stated)})`,
    ]);
  };
  visit(ts.createSourceFile("example.js", code, ts.ScriptTarget.Latest, true));
  return edits.reduce(
    (text, [start, end, wrapped]) => text.slice(0, start) + wrapped + text.slice(end),
    code,
  );
}

/** The globals that instrumented code calls. */
export const helpers = (onChecked) => ({
  $near: near,
  $arrayOf: arrayOf,
  $stated(got, want) {
    const found = difference(got, want);
    if (found) throw new Error(`a stated result${found}`);
    onChecked();
    return got;
  },
});
