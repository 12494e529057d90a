// Branchless vector partition. A vector's keys are swizzled so that the low ones come first, and it
// is stored at both ends of the gap between the two sides. No branch depends on the keys.
#include "sort/partition.h"

enum { STRIDE = 4 * LANES };

INLINE v128_t median_of_three(v128_t a, v128_t b, v128_t c) {
  return keys_max(keys_min(a, b), keys_min(keys_max(a, b), c));
}

key KEYED(quick_pivot)(const key *keys, size_t count, int lean) {
  // Spread unevenly, so that short periods do not line up with them.
  static const uint8_t places[9] = {9, 101, 179, 37, 128, 211, 71, 151, 246};
  v128_t medians[3];
  UNROLL for (size_t i = 0; i < 3; i++) {
    v128_t three[3];
    UNROLL for (size_t j = 0; j < 3; j++) {
      three[j] = KEYS(splat)(keys[(uint64_t)count * places[3 * i + j] >> 8]);
    }
    medians[i] = median_of_three(three[0], three[1], three[2]);
    if (lean < 0) medians[i] = keys_min(keys_min(three[0], three[1]), three[2]);
    if (lean > 0) medians[i] = keys_max(keys_max(three[0], three[1]), three[2]);
  }
  return first_lane(median_of_three(medians[0], medians[1], medians[2]));
}

INLINE key *partition_vector(key *front, size_t gap, const key *keys, v128_t least_high) {
  const v128_t lanes = wasm_v128_load(keys);
  const unsigned low = KEYS(bitmask)(KEYS(gt)(least_high, lanes));
  const v128_t moved = chosen_first(lanes, low, sizeof(key));
  wasm_v128_store(front, moved);
  wasm_v128_store(front + gap - LANES, moved);
  return front + __builtin_popcount(low);
}

// Moves keys to the two ends of a gap that starts at `front`, and returns its new start.
__attribute__((noinline)) static key *partition_into_gap(key *front, size_t gap, const key *keys,
                                                         size_t count, key limit) {
  const key *end = keys + count;
  // The odd keys go first: the gap then always fits whole vectors.
  for (size_t odd = count % LANES; odd > 0; odd--) {
    const key one = *keys++;
    *front = front[--gap] = one;
    front += one <= limit;
  }
  const v128_t least_high = KEYS(splat)(limit + 1);
  for (; keys + STRIDE <= end; keys += STRIDE, gap -= STRIDE) {
    UNROLL for (size_t i = 0; i < STRIDE; i += LANES) {
      front = partition_vector(front, gap - i, keys + i, least_high);
    }
  }
  for (; keys < end; keys += LANES, gap -= LANES)
    front = partition_vector(front, gap, keys, least_high);
  return front;
}

size_t KEYED(partition)(key *to, const key *keys, size_t count, key limit) {
  return (size_t)(partition_into_gap(to, count, keys, count, limit) - to);
}

size_t KEYED(partition_in_place)(key *keys, key *spare, size_t count, key limit) {
  // Setting keys aside leaves room at both ends. Reading from the end that has less keeps at least
  // a block of room at each, so nothing is overwritten before it is read.
  const size_t half = PARTITION_SPARE / 2;
  memcpy(spare, keys, half * sizeof(key));
  memcpy(spare + half, keys + count - half, half * sizeof(key));
  key *front = keys;
  const key *next = keys + half;
  for (size_t unread = count - PARTITION_SPARE; unread > 0;) {
    const size_t length = min_size(unread, PARTITION_BLOCK);
    const bool from_front = (size_t)(next - front) <= half;
    const key *block = from_front ? next : next + unread - length;
    front = partition_into_gap(front, unread + PARTITION_SPARE, block, length, limit);
    if (from_front) next += length;
    unread -= length;
  }
  return (size_t)(partition_into_gap(front, PARTITION_SPARE, spare, PARTITION_SPARE, limit) - keys);
}
