// Flights are from the US Bureau of Transportation Statistics, by way of vega-datasets.
// The expected figures are NumPy's.
import * as flechette from "@uwdata/flechette";
import * as arrow from "apache-arrow";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  column,
  histogram,
  histogramFixedWidth,
  median,
  nthElement,
  upperBound,
} from "../js/index.js";

const dataset = (name) =>
  readFileSync(new URL(`../node_modules/vega-datasets/data/${name}`, import.meta.url));
const flights = dataset("flights-200k.arrow");
const delays = arrow.tableFromIPC(flights).getChild("delay");

const FORMS = {
  "an apache-arrow column": delays,
  "a flechette column": flechette.tableFromIPC(flights).getChild("delay"),
  "an Int16Array": delays.toArray(),
  "a Float32Array": Float32Array.from(delays),
  "an array": [...delays],
};
for (const [form, data] of Object.entries(FORMS)) {
  test(`200,000 flight delays in ${form} give NumPy's figures`, () => {
    const counts = Int32Array.of(
      341,
      8724,
      88704,
      65394,
      18184,
      7857,
      4157,
      2410,
      1401,
      924,
      605,
      1299,
    );
    assert.deepEqual(histogramFixedWidth(data, [-60, 180], 12), counts);
    assert.equal(nthElement(data, 198_000), 137);
  });
}

test("searches in the sorted delays give NumPy's figures", () => {
  const ordered = delays.toArray().toSorted();
  assert.deepEqual(upperBound(ordered, [0, 15, 60]), Int32Array.of(105699, 156855, 189502));
});

test("the 880 missing film ratings do not drag the median from 55 down to 37", () => {
  const films = JSON.parse(dataset("movies.json"));
  const ratings = films.map((film) => film["Rotten Tomatoes Rating"]);
  const forms = [
    ratings,
    column(films, "Rotten Tomatoes Rating"),
    arrow.vectorFromArray(ratings, new arrow.Int32()),
    flechette.columnFromArray(ratings, flechette.int32()),
  ];
  for (const data of forms) assert.deepEqual([median(data), histogram(data).missing], [55, 880]);
  assert.equal(median(forms[2].toArray()), 37);
});
