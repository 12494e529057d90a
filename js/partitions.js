// The entry `binrank/partitions`.
export { partitioned } from "./parallel/partitions/partitioned.js";
export { scanPartition } from "./parallel/partitions/scan-partition.js";
