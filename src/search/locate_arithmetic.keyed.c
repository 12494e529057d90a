// Direct indexing, for evenly spaced thresholds: a value's rank is the whole part of a linear map
// in fixed point.
//
// The map's error is not derived but measured, at every threshold. Since it never decreases,
// that bounds it everywhere, whatever rule made the edges. Only a value whose fraction is within
// the measured error bound is compared with a threshold.
#include "search/locator.h"

// Adding this leaves a float's nearest whole number in its low bits, from -2^19 up to ROOM.
#define MAGIC 0x1.1p23F
#define MAGIC_BITS 0x4b080000

enum {
  ROOM = (1 << 23) - (1 << 19),
  MAX_FRACTION_BITS = 16,  // A few units must fit below zero.
  COUNTER_BITS = 3,
  GROUP = 16,
  LAG = 2 * GROUP,
};

INLINE v128_t fixed_point(const key *reals, projection line, v128_t magic) {
  return wasm_f32x4_add(project(reals, line), magic);
}

INLINE int32_t highest_of(v128_t four) {
  four = wasm_i32x4_max(four, wasm_i32x4_shuffle(four, four, 2, 3, 0, 1));
  return wasm_i32x4_extract_lane(wasm_i32x4_max(four, wasm_i32x4_shuffle(four, four, 1, 0, 3, 2)),
                                 0);
}

// The least and the greatest error, in the last place, at the keys `less` below the thresholds.
// Empty if one is off by several units.
static __attribute__((noinline)) interval measure_error(const locator *self, key less) {
  const int bits = self->fraction_bits;
  const projection line = self->line;
  const size_t count = self->count;
  const v128_t tolerance = wasm_i32x4_splat(less ? INT32_MAX : 3 << bits);
  v128_t index = first_indices();
  v128_t least = wasm_i32x4_splat(INT32_MAX);
  v128_t most = wasm_i32x4_splat(INT32_MIN);
  key reals[PADDED_BLOCK];
  for (size_t k = 0; k < count; k += 4) {
    if (k % BLOCK == 0)
      KEYED(thresholds_to_reals)(self, reals, k, min_size(BLOCK, count - k), less);
    const v128_t ideal = wasm_i32x4_add(wasm_i32x4_shl(index, bits), wasm_i32x4_splat(MAGIC_BITS));
    const v128_t place = fixed_point(reals + k % BLOCK, line, wasm_f32x4_splat(MAGIC));
    const v128_t error = wasm_i32x4_sub(place, ideal);
    const v128_t past = wasm_i32x4_gt(index, wasm_u32x4_splat(count - 1));
    if (wasm_v128_any_true(wasm_u32x4_gt(wasm_i32x4_abs(error), tolerance | past))) return NO_KEYS;
    least = wasm_v128_bitselect(least, wasm_i32x4_min(least, error), past);
    most = wasm_v128_bitselect(most, wasm_i32x4_max(most, error), past);
    index = wasm_i32x4_add(index, wasm_i32x4_splat(4));
  }
  return (interval){~highest_of(~least), highest_of(most)};
}

bool KEYED(prepare_arithmetic)(locator *self) {
  const int bits = 31 - __builtin_clz(ROOM / (self->nan_rank + 4) | 1);
  if (bits < COUNTER_BITS) return false;
  self->fraction_bits = bits < MAX_FRACTION_BITS ? bits : MAX_FRACTION_BITS;
  const bool floating = is_floating(self->type);
  const double length = (double)((self->count - 1) << self->fraction_bits);
  const key *ends = self->thresholds;
  if (!KEYED(fit_line)(&self->line, ends[0], ends[self->count - 1], length, floating)) {
    if (self->count > 1) return false;
  }
  const interval at = measure_error(self, 0);
  if (at.lo > at.hi) return false;
  // Integers leave a gap below each threshold, which usually makes every rank certain.
  const interval before = floating ? at : measure_error(self, 1);
  const int64_t unit = 1 << self->fraction_bits;
  // Adding an odd number to MAGIC would change how ties round.
  const int64_t lowest = at.lo & ~1;
  const int64_t error_bound = before.hi - lowest + 1;
  self->bias = (int32_t)(unit - lowest);
  self->error_bound = error_bound > 0 ? (int32_t)error_bound : 0;
  return before.lo <= before.hi && error_bound < unit;
}

// The places of all that is below the thresholds, of all above them, and of NaN. They sit at the
// top of their units, outside the error bound.
typedef struct {
  v128_t magic;
  v128_t below;
  v128_t above;
  v128_t nan;
} limits;

INLINE limits limits_of(const locator *self) {
  const int32_t low = MAGIC_BITS + (1 << self->fraction_bits) - 1;
  return (limits){
      wasm_i32x4_splat(MAGIC_BITS + self->bias), wasm_i32x4_splat(low),
      wasm_i32x4_splat(low + (int32_t)(self->count << self->fraction_bits)),
      wasm_i32x4_splat(low + (int32_t)((self->nan_rank - self->base) << self->fraction_bits))};
}

INLINE v128_t clamped_place(const key *reals, projection line, limits ends) {
  const v128_t place = fixed_point(reals, line, ends.magic);
  // NaN passes both float clamps, and as an unsigned integer is above every number here.
  return wasm_u32x4_min(wasm_f32x4_pmin(wasm_f32x4_pmax(place, ends.below), ends.above), ends.nan);
}

// Counters' addresses are worked out in lanes. Where pointers do not fit in a lane, addresses count
// from the start of their array.
INLINE uintptr_t base_of(const void *array) { return sizeof array > 4 ? (uintptr_t)array : 0; }

INLINE v128_t address_of(const void *array) {
  return wasm_u32x4_splat((uintptr_t)array - base_of(array));
}

INLINE void *pointer_to(const void *array, uint32_t address) {
  return (void *)(base_of(array) + address);  // NOLINT(performance-no-int-to-ptr)
}

INLINE void increment(uint64_t *counts, const uint32_t *addresses, size_t count) {
  UNROLL for (size_t j = 0; j < count; j++) { *(uint64_t *)pointer_to(counts, addresses[j]) += 1; }
}

// How ranks are written: as origin + (rank << shift). For a tally that is their counter's address,
// which takes the vector units less time than it would the increments.
typedef struct {
  v128_t origin;
  int shift;
} encoding;

INLINE void correct_four(uint32_t *ranks, const key *wide, const key *thresholds, const int32_t *at,
                         v128_t step, v128_t lowest, bool floating) {
  const quad edges = quad_gather(thresholds, wasm_u32x4_make(at[0], at[1], at[2], at[3]));
  const v128_t below = wide_below(quad_load(wide), keys_to_wide(edges, floating), floating);
  wasm_v128_store(ranks,
                  wasm_i32x4_max(wasm_i32x4_add(wasm_v128_load(ranks), below & step), lowest));
}

// Each rank in the groups is right or one too high, and the threshold below it says which.
INLINE void correct(const locator *self, uint32_t *ranks, const key *wide, const uint32_t *groups,
                    size_t group_count, encoding written) {
  const bool floating = is_floating(self->type);
  const key *thresholds = self->thresholds;
  const v128_t step = wasm_i32x4_splat(-(1 << written.shift));
  const v128_t first =
      wasm_i32x4_add(written.origin, wasm_u32x4_splat((self->base + 1) << written.shift));
  // The lowest rank has no threshold below it, so whatever it is compared with, it stays.
  const v128_t lowest = wasm_i32x4_add(first, step);
  const v128_t last = wasm_u32x4_splat(self->count - 1);
  // SIMD128 cannot gather, and indices reach the loads sooner through memory than out of lanes.
  int32_t indices[LONG_BLOCK];
  for (size_t k = 0; k < group_count; k++) {
    const uint32_t *group = ranks + groups[k];
    UNROLL for (size_t j = 0; j < GROUP; j += 4) {
      const v128_t index =
          wasm_u32x4_shr(wasm_i32x4_sub(wasm_v128_load(group + j), first), written.shift);
      wasm_v128_store(indices + k * GROUP + j, wasm_u32x4_min(index, last));
    }
  }
  for (size_t k = 0; k < group_count; k++) {
    uint32_t *group = ranks + groups[k];
    const key *values = wide + groups[k];
    const int32_t *at = indices + k * GROUP;
    // Integers are seldom uncertain, so only the floats' loop is unrolled.
    if (floating) {
      UNROLL for (size_t j = 0; j < GROUP; j += 4) {
        correct_four(group + j, values + j, thresholds, at + j, step, lowest, true);
      }
    } else {
      for (size_t j = 0; j < GROUP; j += 4) {
        correct_four(group + j, values + j, thresholds, at + j, step, lowest, false);
      }
    }
  }
}

void KEYED(locate_by_arithmetic)(const locator *self, uint32_t *ranks, const key *wide,
                                 const key *reals, size_t count, uint64_t *counts,
                                 size_t sub_stride) {
  const v128_t subs =
      wasm_i32x4_mul(first_indices(), wasm_u32x4_splat(sub_stride * sizeof *counts));
  const encoding written = {wasm_i32x4_add(subs, address_of(counts)), counts ? COUNTER_BITS : 0};
  const int bits = self->fraction_bits;
  const int32_t fraction = (1 << bits) - 1;
  const projection line = self->line;
  const limits ends = limits_of(self);
  const v128_t zero = wasm_i32x4_add(
      written.origin, wasm_u32x4_splat((self->base - (MAGIC_BITS >> bits)) << written.shift));
  const v128_t error_bound = wasm_i32x4_splat(self->error_bound);
  uint32_t uncertain[LONG_BLOCK / GROUP];
  size_t uncertain_count = 0;
  // Tallying a little behind keeps the vector units and the stores at work together, until the
  // first uncertain group.
  const uint32_t *tallied = ranks;
  const size_t lag = counts ? LAG : SIZE_MAX;
  for (size_t i = 0; i < count; i += GROUP) {
    if (i >= lag && uncertain_count == 0) {
      increment(counts, tallied, GROUP);
      tallied += GROUP;
    }
    v128_t nearest = wasm_i32x4_splat(fraction);
    UNROLL for (size_t j = 0; j < GROUP; j += 4) {
      const v128_t place = clamped_place(reals + i + j, line, ends);
      const v128_t part = place & wasm_i32x4_splat(fraction);
      nearest = j > 0 ? wasm_i32x4_min(nearest, part) : part;
      const v128_t rank = wasm_u32x4_shr(place ^ part, (uint32_t)(bits - written.shift));
      wasm_v128_store(ranks + i + j, wasm_i32x4_add(rank, zero));
    }
    // Listing the groups for later takes no branch, which could not be predicted.
    uncertain[uncertain_count] = i;
    uncertain_count += wasm_v128_any_true(wasm_i32x4_gt(error_bound, nearest));
  }
  if (uncertain_count > 0) correct(self, ranks, wide, uncertain, uncertain_count, written);
  if (!counts) return;
  for (; ranks + count - tallied >= 8; tallied += 8) increment(counts, tallied, 8);
  for (; tallied < ranks + count; tallied++) increment(counts, tallied, 1);
}

bool KEYED(can_count_pairs)(const locator *self) {
  return self->method == BY_ARITHMETIC && self->type == WIDE_TYPE(true);
}

INLINE void increment_cells(uint32_t *cells, const uint32_t *addresses) {
  UNROLL for (size_t j = 0; j < PAIRED_GROUP / 2; j++) {
    *(uint32_t *)pointer_to(cells, addresses[j]) += 1;
  }
}

size_t KEYED(count_pairs)(const locator *self, uint32_t *room, const key *reals, size_t count,
                          const pair_table *into) {
  uint32_t *cells = into->cells;
  const projection line = self->line;
  limits ends = limits_of(self);
  // With no fraction, NaN is within any error bound that floats can have.
  ends.nan = wasm_i32x4_add(ends.above, wasm_i32x4_splat(1));
  // This puts a place's rank in its high 16 bits, and its fraction in the low ones.
  const uint32_t widen = 1 << (16 - self->fraction_bits);
  const v128_t error_bound = wasm_u32x4_splat(self->error_bound * widen);
  const uint32_t steps[2] = {sizeof(uint32_t), into->side * sizeof(uint32_t)};
  const uint32_t first_rank = self->base - (int16_t)(MAGIC_BITS * widen >> 16);
  const v128_t origin =
      wasm_i32x4_add(address_of(cells), wasm_u32x4_splat(first_rank * (steps[0] + steps[1])));
  const uint32_t *tallied = room;
  size_t i = 0;
  for (; i + PAIRED_GROUP <= count; i += PAIRED_GROUP) {
    v128_t nearest = wasm_i32x4_splat(-1);
    UNROLL for (size_t j = 0; j < PAIRED_GROUP; j += 8) {
      v128_t address = origin;
      UNROLL for (size_t k = 0; k < 2; k++) {
        const v128_t place = wasm_i32x4_mul(clamped_place(reals + i + j + 4 * k, line, ends),
                                            wasm_u32x4_splat(widen));
        nearest = wasm_u16x8_min(nearest, place);
        address =
            wasm_i32x4_add(address, wasm_i32x4_dot_i16x8(place, wasm_u32x4_splat(steps[k] << 16)));
      }
      wasm_v128_store(room + (i + j) / 2, address);
    }
    if (wasm_v128_any_true(wasm_u16x8_sub_sat(error_bound, nearest))) break;
    if (i < 2 * PAIRED_GROUP) continue;
    increment_cells(cells, tallied);
    tallied += PAIRED_GROUP / 2;
  }
  for (; tallied < room + i / 2; tallied += PAIRED_GROUP / 2) increment_cells(cells, tallied);
  return i;
}
