// Masks, nulls and the first bad row, once for all operations.
#include "core/operation.h"

size_t br_drop_nulls(void *values, const uint8_t *valid, size_t count, dtype type) {
  compact(values, valid, count, element_size(type));
  return count_bits(valid, 0, count);
}

void keep_keys_within(br_operation *operation, interval bounds) {
  operation->bits_within = key_size(operation->type) == 4 ? bits_within_32 : bits_within_64;
  operation->bounds = bounds;
}

void keep_within(br_operation *operation, bound lo, bool holds_lo, bound hi, bool holds_hi) {
  const dtype type = operation->type;
  keep_keys_within(operation, BY_KEYS(type, keys_between, type, lo, holds_lo, hi, holds_hi));
}

size_t count_nans(const void *values, size_t count, dtype type) {
  if (!is_floating(type)) return 0;
  if (element_size(type) > 2) return BY_KEYS(type, count_wide_nans, values, count);
  const uint16_t infinity = type == DTYPE_FLOAT16 ? 0x7c00 : 0x7f80;
  const uint16_t *halves = values;
  // Usually there is none, which the largest size shows eight at a time.
  v128_t largest = wasm_i16x8_splat(0);
  size_t i = 0;
  for (; i + 8 <= count; i += 8) {
    largest = wasm_i16x8_max(largest, wasm_v128_load(halves + i) & wasm_i16x8_splat(INT16_MAX));
  }
  if (wasm_v128_any_true(wasm_u16x8_gt(largest, wasm_u16x8_splat(infinity)))) i = 0;
  size_t nans = 0;
#pragma clang loop vectorize(disable)
  for (; i < count; i++) nans += (halves[i] & INT16_MAX) > infinity;
  return nans;
}

// The bits that are set in both, in `own`. Null stands for all set.
static const uint8_t *both(uint8_t *own, const uint8_t *so_far, const uint8_t *more, size_t count) {
  if (!more) return so_far;
  if (so_far != own) memcpy(own, so_far ? so_far : more, (count + 7) / 8);
  if (so_far) and_bits(own, 0, more, 0, count);
  return own;
}

// Null if none is NaN.
static const uint8_t *numbers_in(const column *of, size_t count, uint8_t *bits) {
  if (count_nans(of->values, count, of->type) == 0) return NULL;
  number_bits(bits, of->values, count, of->type);
  return bits;
}

// A bit for each row that has a group.
static void grouped_bits(uint8_t *bits, const int32_t *groups, size_t count) {
  for (size_t i = 0; i < count; i += 16) {
    v128_t codes[4];
    UNROLL for (size_t j = 0; j < 4; j++) codes[j] = wasm_v128_load(groups + i + 4 * j);
    // Narrowing saturates, so it keeps their signs.
    const uint16_t word =
        (uint16_t)~wasm_i8x16_bitmask(mask_bytes(codes[0], codes[1], codes[2], codes[3]));
    memcpy(bits + i / 8, &word, sizeof word);
  }
}

static const uint8_t *find_unmasked(br_batch *batch, size_t count) {
  const uint8_t *found = NULL;
  const column *mask = batch->columns + ROLE_MASK;
  const column *groups = batch->columns + ROLE_GROUPS;
  if (mask->values) {
    truthy_bits(batch->unmasked, mask->values, count, mask->type);
    found = both(batch->unmasked, batch->unmasked, mask->valid, count);
  }
  if (groups->values) {
    grouped_bits(batch->spare_bits, groups->values, count);
    found = both(batch->unmasked, found, batch->spare_bits, count);
    found = both(batch->unmasked, found, groups->valid, count);
  }
  return found;
}

static size_t first_clear(const uint8_t *bits, const uint8_t *among, size_t count) {
  return bits ? first_clear_bit(bits, among, count) : count;
}

void refuse_nulls(const column *of, role as, size_t count, uint64_t first_row) {
  const size_t null = first_clear(of->valid, NULL, count);
  if (null < count) br_fail(FAULT_NULL, as, (double)(first_row + null));
}

static void refuse_missing(br_batch *batch, const rows *seen) {
  for (role as = ROLE_VALUES; as <= ROLE_WEIGHTS; as++) {
    const column *of = batch->columns + as;
    if (!of->values) continue;
    const uint8_t *numbers = numbers_in(of, seen->count, batch->spare_bits);
    const size_t null = first_clear(of->valid, seen->unmasked, seen->count);
    const size_t first = min_size(null, first_clear(numbers, seen->unmasked, seen->count));
    if (first == seen->count) continue;
    br_fail(first == null ? FAULT_MISSING_NULL : FAULT_MISSING_NAN, as,
            (double)(seen->first_row + first));
  }
}

// Whether every one is finite. A sum shows that for less than a comparison of each.
static bool all_finite(const double *weights, size_t count) {
  v128_t sums[4] = {0};
  size_t i = 0;
  for (; i + 8 <= count; i += 8) {
    UNROLL for (size_t j = 0; j < 4; j++) {
      sums[j] = wasm_f64x2_add(sums[j], wasm_v128_load(weights + i + 2 * j));
    }
  }
  const v128_t two =
      wasm_f64x2_add(wasm_f64x2_add(sums[0], sums[1]), wasm_f64x2_add(sums[2], sums[3]));
  double sum = wasm_f64x2_extract_lane(two, 0) + wasm_f64x2_extract_lane(two, 1);
  for (; i < count; i++) sum += weights[i];
  return isfinite(sum);
}

// Sets the bit of each weight that is not 0. False if one may be negative or not finite.
static bool nonzero_bits(uint8_t *bits, const double *weights, size_t count) {
  v128_t highest = wasm_i64x2_splat(0);
  for (size_t i = 0; i < count; i += 8) {
    v128_t nonzero[4];
    UNROLL for (size_t j = 0; j < 4; j++) {
      const v128_t two = wasm_v128_load(weights + i + 2 * j);
      nonzero[j] = wasm_f64x2_ne(two, wasm_f64x2_splat(0));
      highest = wasm_u32x4_max(highest, two);
    }
    bits[i / 8] = (uint8_t)(wasm_i32x4_bitmask(low_halves(nonzero[0], nonzero[1])) |
                            wasm_i32x4_bitmask(low_halves(nonzero[2], nonzero[3])) << 4);
  }
  // As unsigned integers, the high halves of such doubles are the largest.
  return max_size(wasm_u32x4_extract_lane(highest, 1), wasm_u32x4_extract_lane(highest, 3)) <
         0x7ff00000;
}

// Returns whether every weight is known to be finite.
static bool drop_weightless(const br_operation *operation, br_batch *batch, rows *seen) {
  const uint8_t *valid = batch->columns[ROLE_WEIGHTS].valid;
  uint8_t *present = batch->spare_bits;
  const bool are_fine = nonzero_bits(present, seen->weights, seen->count);
  for (size_t i = 0; !are_fine && i < seen->count; i++) {
    const double weight = seen->weights[i];
    if (!(weight < 0 || weight == INFINITY) || (valid && !bit_at(valid, i))) continue;
    if (!operation->is_sample && (!seen->unmasked || bit_at(seen->unmasked, i))) {
      br_fail(isinf(weight) ? FAULT_INFINITE_WEIGHT : FAULT_NEGATIVE_WEIGHT, ROLE_WEIGHTS,
              (double)(seen->first_row + i));
    }
    present[i / 8] ^= 1 << i % 8;
  }
  // A row with a null weight is missing, not absent.
  for (size_t i = 0; valid && i < seen->count; i += 8) present[i / 8] |= ~valid[i / 8];
  seen->unmasked = both(batch->unmasked, seen->unmasked, present, seen->count);
  return are_fine;
}

struct weight_rule {
  bool (*drop_weightless)(const br_operation *operation, br_batch *batch, rows *seen);
  bool repeats;
};

const weight_rule WEIGHTS_REPEAT = {drop_weightless, true};
const weight_rule WEIGHTS_MASK = {drop_weightless, false};

static void filter_weights(br_batch *batch, rows *seen, bool are_finite) {
  const column *given = batch->columns + ROLE_WEIGHTS;
  const size_t count = seen->count;
  seen->kept = both(batch->kept, seen->kept, given->valid, count);
  if (are_finite || !is_floating(given->type) || all_finite(seen->weights, count)) return;
  number_bits(batch->spare_bits, seen->weights, count, DTYPE_FLOAT64);
  seen->kept = both(batch->kept, seen->kept, batch->spare_bits, count);
  const size_t infinite = first_infinite(seen->weights, seen->kept, count);
  if (infinite < count) {
    br_fail(FAULT_INFINITE_WEIGHT, ROLE_WEIGHTS, (double)(seen->first_row + infinite));
  }
}

static size_t count_set(const uint8_t *bits, size_t count) {
  return bits ? count_bits(bits, 0, count) : count;
}

__attribute__((noinline)) static rows apply_rules(const br_operation *operation, br_batch *batch,
                                                  size_t count, uint64_t first_row) {
  const column *values = batch->columns + ROLE_VALUES;
  const column *second = batch->columns + ROLE_SECOND;
  rows seen = {.values = values->values,
               .second = second->values,
               .groups = batch->columns[ROLE_GROUPS].values,
               .count = count,
               .given = count,
               .first_row = first_row,
               .unmasked = find_unmasked(batch, count)};
  const column *weights = batch->columns + ROLE_WEIGHTS;
  const weight_rule *rule = weights->values ? operation->weights_do : NULL;
  if (weights->values)
    seen.weights = weights->type == DTYPE_FLOAT64 ? weights->values : batch->weights;
  if (weights->values != seen.weights)
    to_float64(seen.weights, weights->values, count, weights->type);
  const bool are_finite = rule && rule->drop_weightless(operation, batch, &seen);
  if (operation->missing_rule == MISSING_THROW) refuse_missing(batch, &seen);
  if (operation->missing_rule == MISSING_THROW_NULL) {
    refuse_nulls(values, ROLE_VALUES, count, first_row);
  }
  if (operation->bits_within) {
    operation->bits_within(batch->spare_bits, values->values, count, values->type,
                           operation->bounds);
    seen.unmasked = both(batch->unmasked, seen.unmasked, batch->spare_bits, count);
  }
  seen.kept = seen.unmasked;
  if (seen.weights && (!rule || rule->repeats)) filter_weights(batch, &seen, are_finite);
  if (rule && rule->repeats) {
    seen.kept = both(batch->kept, seen.kept, numbers_in(values, count, batch->spare_bits), count);
  }
  seen.kept = both(batch->kept, seen.kept, values->valid, count);
  seen.kept = both(batch->kept, seen.kept, second->valid, count);
  if (seen.kept != seen.unmasked) {
    seen.nulls = count_set(seen.unmasked, count) - count_set(seen.kept, count);
  }
  return seen;
}

rows filter_rows(const br_operation *operation, br_batch *batch, size_t count, uint64_t first_row) {
  const column *given = batch->columns;
  const bool keeps_all = !given[ROLE_VALUES].valid && !given[ROLE_SECOND].values &&
                         !given[ROLE_WEIGHTS].values && !given[ROLE_GROUPS].values &&
                         !given[ROLE_MASK].values && !operation->bits_within &&
                         operation->missing_rule != MISSING_THROW;
  if (!keeps_all) return apply_rules(operation, batch, count, first_row);
  return (rows){.values = given->values, .count = count, .given = count, .first_row = first_row};
}

void compact_rows(rows *filtered, const br_batch *batch) {
  if (!filtered->kept) return;
  const uint8_t *kept = filtered->kept;
  const size_t given = filtered->given;
  filtered->count = count_set(kept, given);
  if (filtered->count == given || filtered->count == 0) return;
  for (role as = ROLE_VALUES; as <= ROLE_SECOND; as++) {
    const column *of = batch->columns + as;
    if (of->values) compact(of->values, kept, given, element_size(of->type));
  }
  if (filtered->weights) compact(filtered->weights, kept, given, sizeof(double));
  if (filtered->groups) compact(filtered->groups, kept, given, sizeof(uint32_t));
}

double row_number(const rows *compacted, size_t index) {
  size_t place = index;
  if (compacted->kept) {
    for (place = 0; !bit_at(compacted->kept, place) || index > 0; place++) {
      index -= bit_at(compacted->kept, place);
    }
  }
  return (double)(compacted->first_row + place);
}
