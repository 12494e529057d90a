import assert from "node:assert/strict";
import { test } from "node:test";
import { DataType, histogramFixedWidth, nthElement, upperBound } from "../../js/index.js";
import { refusal } from "../support/compare.js";
import { ALL_TYPES, flat, TYPES } from "../support/types.js";

// [name, cValue, byteSize, priority]
const TABLE = [
  ["bool", 10, 1, 0],
  ["quint8", 12, 1, 10],
  ["uint8", 4, 1, 20],
  ["qint8", 11, 1, 30],
  ["int8", 6, 1, 40],
  ["quint16", 16, 2, 50],
  ["uint16", 17, 2, 60],
  ["qint16", 15, 2, 70],
  ["int16", 5, 2, 80],
  ["uint32", 22, 4, 85],
  ["qint32", 13, 4, 90],
  ["int32", 3, 4, 100],
  ["uint64", 23, 8, 105],
  ["int64", 9, 8, 110],
  ["bfloat16", 14, 2, 200],
  ["float16", 19, 2, 210],
  ["float32", 1, 4, 220],
  ["float64", 2, 8, 230],
  ["complex64", 8, 8, 240],
  ["complex128", 18, 16, 250],
  ["string", 7, null, 1000],
  ["resource", 20, null, -1],
  ["variant", 21, null, -1],
];
const named = (name) => DataType[name === "bool" ? "BOOLEAN" : name.toUpperCase()];

test("each of the 23 types is one frozen object, found by name and by C value", () => {
  for (const row of TABLE) {
    const [name, cValue] = row;
    const type = named(name);
    assert.deepEqual([type.name, type.cValue, type.byteSize, type.priority], row);
    assert.equal(String(type), name);
    assert.ok(Object.isFrozen(type));
    assert.equal(DataType.fromCValue(cValue), type);
    for (const spelling of [name, name.toUpperCase(), `DT_${name.toUpperCase()}`, `dt_${name}`]) {
      assert.equal(DataType.fromName(spelling), type);
    }
  }
});

test("TensorFlow's other names are understood", () => {
  const names = ["float", "DT_DOUBLE", "Half", "boolean"].map(
    (name) => DataType.fromName(name).name,
  );
  assert.deepEqual(names, ["float32", "float64", "float16", "bool"]);
});

const SETS = {
  floatingPointDataTypes: /float/,
  complexDataTypes: /complex/,
  integerDataTypes: /int/,
  quantizedDataTypes: /^q|bfloat/,
  unsignedDataTypes: /uint/,
  numericDataTypes: /int|float|complex/,
};
for (const [key, members] of Object.entries(SETS)) {
  test(`${key} has its members, and cannot be changed`, () => {
    const set = DataType[key];
    for (const change of [
      () => set.add(DataType.STRING),
      () => set.delete([...set][0]),
      () => set.clear(),
    ]) {
      assert.throws(change, TypeError);
    }
    const want = TABLE.map(([name]) => name).filter((name) => members.test(name));
    assert.deepEqual([...set].map(String).sort(), want.sort());
    assert.equal(set.size, want.length);
    assert.ok(want.every((name) => set.has(named(name))));
  });
}

test("dataTypeOf knows data and single values", () => {
  for (const dtype of ALL_TYPES) {
    assert.equal(DataType.dataTypeOf(flat(dtype, new TYPES[dtype].Storage(2))), named(dtype));
  }
  const cases = [
    [1, "float64"],
    [1n, "int64"],
    [2n ** 63n, "uint64"],
    [true, "bool"],
    ["a", "string"],
    [[], "float64"],
    [[[1n], [2n]], "int64"],
    [[1n, 2n ** 63n], "uint64"],
    [[null, true], "bool"],
    [[new Date(0)], "float64"],
    [new Uint8ClampedArray(1), "uint8"],
    [[new Int16Array(1)], "int16"],
  ];
  for (const [value, name] of cases) assert.equal(DataType.dataTypeOf(value), named(name));
});

test("mostPrecise and leastPrecise go by priority, the first on a tie", () => {
  for (const [a, , , first] of TABLE) {
    for (const [b, , , second] of TABLE) {
      assert.equal(DataType.mostPrecise(named(a), b), named(second > first ? b : a));
      assert.equal(DataType.leastPrecise(a, named(b)), named(second < first ? b : a));
    }
  }
  assert.equal(DataType.mostPrecise("int8", "float32", "int64"), DataType.FLOAT32);
});

test("a DataType serves wherever a name does", () => {
  assert.deepEqual(
    histogramFixedWidth([1], [0, 2], 1, { dtype: DataType.INT64 }),
    BigInt64Array.of(1n),
  );
  assert.equal(upperBound([1], 1, { outType: DataType.INT64 }), 1n);
  assert.equal(nthElement({ data: Uint16Array.of(0x3c00), dtype: DataType.FLOAT16 }, 0), 1);
});

test("unknown types and values are refused", () => {
  const cases = [
    ["fromCValue", [0], RangeError],
    ["fromCValue", [24], RangeError],
    ["fromCValue", ["1"], TypeError],
    ["fromName", ["float128"], RangeError],
    ["fromName", ["constructor"], RangeError],
    ["fromName", [1], TypeError],
    ["mostPrecise", [], RangeError],
    ["leastPrecise", [], RangeError],
    ["mostPrecise", ["int8", {}], TypeError],
    ["dataTypeOf", [null], TypeError],
    ["dataTypeOf", [{}], TypeError],
    ["dataTypeOf", [Symbol()], TypeError],
  ];
  for (const [name, args, Class] of cases)
    assert.throws(() => DataType[name](...args), refusal(Class, name));
});
