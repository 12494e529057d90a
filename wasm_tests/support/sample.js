import { Passes } from "../../js/parallel/passes.js";
import { quantileJob } from "../../js/select/quantile.js";

/** The indices that a selection from so many values samples, so that input can be built against them. */
export function sampledPlaces(length) {
  const places = [];
  const job = quantileJob("median", new Float64Array(0), 0.5);
  Object.assign(job.values, { length });
  job.values.reader = { kind: "array", at: (index) => places.push(index) };
  const passes = new Passes(job);
  if (passes.samples) passes.feed(job);
  passes.close();
  return places;
}
