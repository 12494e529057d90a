/**
 * The nearest double at or beyond a bound: below it for a direction of -1, above it for 1.
 * @param {number | bigint} bound
 * @param {-1 | 1} direction
 */
export function roundToward(bound, direction) {
  const near = Number(bound);
  const short = direction < 0 ? near > bound : near < bound;
  // A little over half of the last place.
  return short && Number.isFinite(near)
    ? near + direction * Math.abs(near) * (2 ** -53 + 2 ** -105)
    : near;
}

/**
 * The nearest doubles that enclose a range.
 * @param {[number | bigint, number | bigint]} range
 */
export const roundOutward = ([lo, hi]) => [roundToward(lo, -1), roundToward(hi, 1)];
