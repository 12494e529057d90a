// Strings as keys, in every form that the real libraries hold them.
import * as flechette from "@uwdata/flechette";
import * as arrow from "apache-arrow";
import * as arquero from "arquero";
import assert from "node:assert/strict";
import { test } from "node:test";
import { codeKeys, keyAt, toKeys } from "../../js/input/keys.js";
import * as binrank from "../../js/index.js";
import { refusal } from "../support/compare.js";
import { Random, times } from "../support/random.js";

const TYPES = [
  () => new arrow.Utf8(),
  () => new arrow.LargeUtf8(),
  () => new arrow.Utf8View(),
  () => new arrow.Dictionary(new arrow.Utf8(), new arrow.Int32()),
  () => new arrow.Dictionary(new arrow.LargeUtf8(), new arrow.Uint32()),
  () => new arrow.Dictionary(new arrow.Utf8View(), new arrow.Int32()),
];

/** The strings as an array, and as each library makes, slices, joins and reads them. */
function* formsOf(strings) {
  yield ["an array", strings];
  yield ["a column", binrank.column(strings)];
  yield [
    "a cloned column of records",
    structuredClone(binrank.column(strings.map((x) => ({ x })).values(), "x")),
  ];
  yield ["flechette's own", flechette.columnFromArray(strings, flechette.utf8())];
  const cut = Math.floor(strings.length / 3);
  for (const type of TYPES) {
    const whole = arrow.vectorFromArray(["pad", null, "ding", ...strings], type()).slice(3);
    const parts = [strings.slice(0, cut), strings.slice(cut)];
    const [first, second] = parts.map((part) => arrow.vectorFromArray(part, type()));
    const bytes = arrow.tableToIPC(new arrow.Table({ x: arrow.vectorFromArray(strings, type()) }));
    yield [`a slice of ${type()}`, whole];
    yield [`chunks of ${type()}`, first.concat(second)];
    yield [`${type()} read by flechette`, flechette.tableFromIPC(bytes).getChild("x")];
    yield [`${type()} read by Arquero`, arquero.fromArrow(bytes).column("x")];
  }
}

function assertCoded(strings) {
  const distinct = [...new Set(strings)].filter((key) => key !== null).sort();
  for (const [form, data] of formsOf(strings)) {
    const column = codeKeys(toKeys("groupBy", "x", data));
    assert.deepEqual(
      times(strings.length, (row) => keyAt(column, row)),
      strings,
      form,
    );
    assert.deepEqual(
      binrank.groupBy([data]).keys[0].filter((key) => key !== null),
      distinct,
      form,
    );
  }
}

test("codes ascend in UTF-16 order, where an emoji is below a full-width letter", () => {
  assertCoded(["😀", "ｚ", null, "", "é", "e", "Z", "😀", "", "a\0", "a", "10", "9", null, "é"]);
});

test("strings that differ in one byte, at any place and length, are told apart", () => {
  const strings = times(70, (length) =>
    times(length + 1, (place) => times(length, (i) => (i === place ? "b" : "a")).join("")),
  ).flat();
  assertCoded(new Random(1).shuffled([...strings, ...strings]));
});

test("long columns, many distinct strings and very long strings keep their codes", () => {
  const random = new Random(2);
  assertCoded(times(12_000, () => (random.chance(0.1) ? null : `/user/${random.below(6000)}`)));
  assertCoded(times(9, (i) => `${"x".repeat(400_000)}${i % 4}`));
});

test("offsets and views that point outside their buffers are refused", () => {
  const plain = arrow.vectorFromArray(["ab", "cd", "ef"], new arrow.Utf8());
  plain.data[0].valueOffsets[1] = 1 << 20;
  const view = arrow.vectorFromArray(["longer than twelve bytes"], new arrow.Utf8View());
  view.data[0].values[15] = 1;
  for (const column of [plain, view]) {
    assert.throws(
      () => codeKeys(toKeys("groupBy", "x", column)),
      refusal(TypeError, "groupBy", /buffers do not fit/),
    );
  }
});

test("a wrong length is refused before any strings are coded", () => {
  const calls = [
    ["argsortBy", (keys) => [[keys, ["a"]]]],
    ["argsortBy", (keys) => [[keys], { mask: [1] }]],
    ["argsort", (keys) => [keys, { mask: [1] }]],
    ["argsort", (keys) => [keys, { out: new Int32Array(1) }]],
    ["rank", (keys) => [keys, { out: new Float64Array(1) }]],
    ["groupBy", (keys) => [[keys, ["a"]]]],
    ["groupBy", (keys) => [[keys], { mask: [1] }]],
    ["quantileBy", (keys) => [[1], keys, 0.5]],
    ["valueCounts", (keys) => [keys, { weights: [1] }]],
  ];
  const keys = Object.defineProperty(["a", "b", "c"], 1, { get: () => assert.fail("it was read") });
  for (const [name, argumentsFor] of calls) {
    assert.throws(
      () => binrank[name](...argumentsFor(keys)),
      refusal(RangeError, name, /has [13] /),
    );
  }
});

test("out may not overlap an Arrow column's offsets, bytes or dictionary", () => {
  const strings = ["longer than twelve bytes", "and so is this one"];
  for (const type of TYPES) {
    const column = arrow.vectorFromArray(strings, type());
    const chunks = [column.data[0], ...(column.data[0].dictionary?.data ?? [])];
    const buffers = chunks.flatMap((c) => [c.values, c.valueOffsets, ...(c.variadicBuffers ?? [])]);
    for (const { buffer, byteOffset } of buffers.filter(Boolean)) {
      assert.throws(
        () => binrank.argsort(column, { out: new Int32Array(buffer, byteOffset, 2) }),
        refusal(RangeError, "argsort", /out shares memory with values/),
      );
    }
    assert.deepEqual(binrank.argsort(column, { out: new Int32Array(2) }), Int32Array.of(1, 0));
  }
});
