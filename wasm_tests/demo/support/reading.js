import assert from "node:assert/strict";
import { outlineOf } from "../../../demo/src/compute/outline.js";
import { ReadError } from "../../../demo/src/read/dataset.js";
import { readFile } from "../../../demo/src/read/index.js";

/** What the page is given of a file, with its columns of text apart from the others. */
export async function read(contents, { name = "data", ...options } = {}) {
  const { columns, ...outline } = outlineOf(await readFile(new File([contents], name), options));
  return {
    ...outline,
    all: columns,
    order: columns.map((column) => column.name),
    columns: columns.filter((column) => column.values),
    textColumns: columns.filter((column) => column.codes),
  };
}

/** The answers that the page offers, by setting or by column. */
export function questionsOf({ reading }) {
  return Object.fromEntries([
    ...reading.questions.map(({ id, answers }) => [id, answers.map(({ value }) => value)]),
    ...reading.columns.flatMap(({ name, question }) => (question ? [[name, question.types]] : [])),
  ]);
}

export function valuesOf({ columns }) {
  return Object.fromEntries(columns.map(({ name, values }) => [name, [...values]]));
}

export function textsOf({ textColumns }) {
  return Object.fromEntries(
    textColumns.map(({ name, codes, labels }) => [
      name,
      Array.from(codes, (code) => labels[code] ?? null),
    ]),
  );
}

export async function assertRefused(reading, pattern) {
  await assert.rejects(reading, (error) => {
    assert.ok(error instanceof ReadError, error.stack);
    assert.match(error.message, pattern);
    return true;
  });
}
