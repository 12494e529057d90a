type Numbers = ArrayLike<number>;

export function binAmong(edges: Numbers, x: number): number;
export function compare(a: number, b: number): number;
export function fixedWidthEdges(dtype: string, range: number[], bins: number): (number | bigint)[];
export function quantileRank(
  length: number,
  q: number,
  method: string,
): { low: number; weight: number };
export function rank(row: Numbers, x: number, side: "left" | "right"): number;
export function tally(
  edges: Numbers,
  values: Numbers,
): { counts: Float64Array; below: number; above: number };

export const PATTERNS: Record<string, (options: object) => (index: number) => number>;

export class Random {
  constructor(seed: number | string);
  float(): number;
  below(limit: number): number;
  chance(probability?: number): boolean;
  normal(): number;
}
export function times<Item>(count: number, make: (index: number) => Item): Item[];

export const REAL_TYPES: string[];
export const TYPES: Record<string, { Storage: any; isFloat?: boolean }>;
export function cast(dtype: string, x: number): number;
export function flat(dtype: string, storage: unknown): unknown;
export function isHalf(dtype: string): boolean;
export function pack(dtype: string, scalars: Numbers): any;
export function unpack(dtype: string, storage: Numbers): number[];
