/** @type {import("../types.js").ProbeCase[]} */
export default [
  {
    name: "resources/memory/histogram",
    title: "extra memory for a histogram of 160 MiB",
    probe: ["memory.js", "histogram"],
    unit: "MiB",
  },
  {
    name: "resources/memory/median",
    title: "extra memory for the median of 160 MiB",
    probe: ["memory.js", "median"],
    unit: "MiB",
  },
  {
    name: "resources/import",
    title: "import to first answer",
    probe: ["import.js"],
    unit: "ms",
  },
];
