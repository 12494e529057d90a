// A counting pass with few key ranges, as a vector filter: for each range, a block of values is
// compared with its ends to give bitmaps, and only the values inside are touched again.
#include "select/bucket_index.h"

typedef struct {
  size_t below;
  size_t inside;
} marked;

INLINE uint16_t bits_of(const v128_t *masks) {
  return (uint16_t)wasm_i8x16_bitmask(mask_bytes(masks[0], masks[1], masks[2], masks[3]));
}

// Storing every sixteen bits keeps V8 from loading more vectors than it has registers for.
INLINE void compare_as(uint16_t *below, uint16_t *above, const key *wide, size_t count,
                       interval ends, bool floating) {
  const quad lo = keys_to_wide(quad_splat((key)ends.lo), floating);
  const quad hi = keys_to_wide(quad_splat((key)ends.hi), floating);
  for (const key *end = wide + count; wide < end; below += 2, above += 2) {
    UNROLL for (size_t j = 0; j < 2; j++, wide += 16) {
      v128_t lows[4];
      v128_t highs[4];
      UNROLL for (size_t k = 0; k < 4; k++) {
        const quad four = quad_load(wide + 4 * k);
        lows[k] = wide_below(four, lo, floating);
        highs[k] = wide_below(hi, four, floating);
      }
      below[j] = bits_of(lows);
      above[j] = bits_of(highs);
    }
  }
}

// Sets a bit in `bits` for each wide value that is in the key range or is NaN, and in `below` for
// each that is below it.
static marked mark(uint64_t *bits, uint64_t *below, const key *wide, size_t count, interval ends,
                   bool floating) {
  if (floating) {
    compare_as((uint16_t *)below, (uint16_t *)bits, wide, count, ends, true);
  } else {
    compare_as((uint16_t *)below, (uint16_t *)bits, wide, count, ends, false);
  }
  const uint64_t past_end = UINT64_MAX << count % 64;
  // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): a word not written is all past_end.
  below[count / 64] &= ~past_end;
  bits[count / 64] |= past_end;
  marked found = {0, 0};
#pragma clang loop vectorize(disable)
  for (size_t i = 0; i <= count / 64; i++) {
    bits[i] = ~(below[i] | bits[i]);
    found.below += (size_t)__builtin_popcountll(below[i]);
    found.inside += (size_t)__builtin_popcountll(bits[i]);
  }
  return found;
}

static void count_buckets(const counting_pass *self, key_range *into, const key *wide,
                          const double *weights, size_t count) {
  uint32_t buckets[PASS_BLOCK];
  const bool floating = is_floating(self->type);
  const key lo = (key)into->keys.lo;
  const int shift = into->shift;
  for (size_t i = 0; i < count; i += 4) {
    wasm_v128_store(buckets + i,
                    buckets_of(wide_to_keys(quad_load(wide + i), floating), lo, shift));
  }
  tally(into->store, 0, buckets, count);
  if (weights) add_weights(self->sums, into->first_slot, buckets, weights, count);
  into->seen = hull(into->seen, KEYED(extent_within)(wide, count, WIDE_TYPE(floating), into->keys));
}

size_t KEYED(filter_each)(const counting_pass *self, const key *wide, const double *weights,
                          size_t count) {
  const bool floating = is_floating(self->type);
  uint64_t bits[WEIGHT_BLOCK_WORDS];
  uint64_t below[WEIGHT_BLOCK_WORDS];
  key inside[PASS_BLOCK + 16];
  double inside_weights[PASS_BLOCK + 16];
  weight_block block;
  const bool weighs_gaps = weights && self->counts_gaps;
  if (weighs_gaps) open_weight_block(&block, self->sums, weights, count);
  size_t counted = 0;
  size_t nans = 0;
  for (size_t i = 0; i < self->range_count; i++) {
    key_range *into = self->ranges + i;
    marked found = !weighs_gaps && encloses(into->keys, number_keys(self->type))
                       ? (marked){0, count}
                       : mark(bits, below, wide, count, into->keys, floating);
    if (weighs_gaps) {
      add_to_next_slot(&block, below, found.below - counted);
      add_to_next_slot(&block, bits, found.inside);
    }
    const uint64_t held = self->tallies[2 * i + 1];
    const bool counts = into->shift >= 0;
    const bool takes = found.inside > 0 && (counts || held < into->capacity);
    const key *chosen = wide;
    const double *chosen_weights = weights;
    if (takes && found.inside < count) {
      take_chosen(inside, wide, bits, count, found.inside, sizeof(key));
      chosen = inside;
      if (weights) {
        take_chosen(inside_weights, weights, bits, count, found.inside, sizeof(double));
        chosen_weights = inside_weights;
      }
    }
    // Every NaN is marked, so counting them seldom takes a pass over the whole block. Rows with
    // weights have none.
    if (floating && !weights && i == 0 && found.inside > 0) {
      nans = KEYED(count_wide_nans)(chosen, chosen == inside ? found.inside : count);
    }
    if (takes && nans > 0) {
      if (chosen != inside) chosen = memcpy(inside, wide, count * sizeof(key));
      number_bits((uint8_t *)bits, inside, found.inside, WIDE_TYPE(true));
      compact(inside, (uint8_t *)bits, found.inside, sizeof(key));
    }
    found.inside -= nans;
    if (takes && counts) {
      count_buckets(self, into, chosen, chosen_weights, found.inside);
    } else if (takes && held + found.inside <= into->capacity) {
      KEYED(to_keys)((key *)into->store + held, chosen, found.inside, WIDE_TYPE(floating));
      if (weights) memcpy(into->weights + held, chosen_weights, found.inside * sizeof(double));
    }
    self->tallies[2 * i] += found.below - counted;
    self->tallies[2 * i + 1] += found.inside;
    counted = found.below + found.inside;
  }
  if (weighs_gaps) add_to_next_slot(&block, NULL, count - counted);
  self->tallies[2 * self->range_count] += count - counted;
  return nans;
}
