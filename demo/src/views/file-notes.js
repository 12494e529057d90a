import { find, html } from "../draw/dom.js";
import { counted, quoted } from "../read/dataset.js";

/** @import { Outline } from "../compute/table-worker.js" */

const MOST_NAMED = 30;

/**
 * Says what was left out or could not be read, and asks about what was ambiguous.
 * @param {Outline} outline
 * @param {(id: string, value: string) => void} onChoice
 */
export function showFileNotes({ columns, leftOut, notes, questions }, onChoice) {
  const lines = [...notes];
  if (leftOut.length > 0) {
    const names = leftOut
      .slice(0, MOST_NAMED)
      .map(({ name, reason }) => `${quoted(name)} (${reason})`);
    if (leftOut.length > MOST_NAMED) names.push(`and ${leftOut.length - MOST_NAMED} more`);
    lines.push(`Left out ${counted(leftOut.length, "column")}: ${names.join(", ")}.`);
  }
  for (const { name, unreadable, example } of columns) {
    if (unreadable === 0) continue;
    const such = example ? ` (such as ${quoted(example)})` : "";
    lines.push(
      `${counted(unreadable, "cell")} in ${quoted(name)} could not be read${such}, counted as missing.`,
    );
  }
  find("#notes", HTMLElement).replaceChildren(...lines.map((line) => html("li", {}, line)));

  const container = find("#questions", HTMLElement);
  const focused = container.contains(document.activeElement) && document.activeElement?.id;
  container.replaceChildren(
    ...questions.map(({ id, text, options, chosen }, i) => {
      const choices = options.map(
        ({ value, label }) => new Option(label, value, false, value === chosen),
      );
      const select = html("select", { id: `question-${i}` }, ...choices);
      select.onchange = () => onChoice(id, select.value);
      return html("p", {}, html("label", { for: select.id }, text), select);
    }),
  );
  if (focused) document.getElementById(focused)?.focus();
}
