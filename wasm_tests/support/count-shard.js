// A child process that reads a stored Histogram, adds its share of a pattern, and writes it back.
import { text } from "node:stream/consumers";
import { Histogram } from "../../js/index.js";
import { generate } from "./patterns.js";

const { empty, pattern, length } = JSON.parse(await text(process.stdin));
process.stdout.write(
  JSON.stringify(Histogram.fromJSON(empty).add(generate("float64", pattern, length))),
);
