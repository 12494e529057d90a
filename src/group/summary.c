// The count, sum, mean, minimum and maximum of each group. Sums are compensated: Knuth's two-sum
// gives the rounding error of each addition, and the errors are summed apart.
#include "core/reduction.h"
#include "group/group.h"

// The blocks of the result, each with an entry for every group.
enum { COUNT, SUM, MEAN, MIN, MAX, STATISTICS };

// Half a cache line. The maximum is negated so that one instruction updates both extremes.
typedef struct {
  double sum, error;
  double min, negated_max;
} accumulator;

typedef struct {
  br_reduction base;
  // Both have one more entry than there are groups, which takes the NaNs.
  accumulator *accumulators;
  uint32_t *counts;
  // Where finite values overflow on the way to their sum, a second pass adds them scaled down.
  bool is_second_pass;
} summary;

// No group has 2^32 rows, so values that are divided by this cannot overflow.
static const double OVERFLOW_SCALE = 0x1p32;

static void accumulate(const summary *self, const uint32_t *groups, const double *values,
                       size_t count) {
  accumulator *accumulators = self->accumulators;
  uint32_t *counts = self->counts;
#pragma clang loop unroll_count(4)
  for (size_t i = 0; i < count; i++) {
    accumulator *own = accumulators + groups[i];
    counts[groups[i]]++;
    const double before = own->sum;
    const double sum = own->sum = before + values[i];
    const double added = sum - before;
    own->error += (before - (sum - added)) + (values[i] - added);
    const v128_t both = wasm_v128_load64_splat(values + i) ^ wasm_f64x2_const(0.0, -0.0);
    wasm_v128_store(&own->min, wasm_f64x2_pmin(wasm_v128_load(&own->min), both));
  }
}

// Adds what 64-bit integers lost in becoming doubles, which is in their low 32 bits.
static void add_lost_digits(const summary *self, const uint32_t *groups, const uint64_t *integers,
                            const double *rounded, size_t count) {
  for (size_t i = 0; i < count; i++) {
    const double low_bits = rounded[i] - floor(rounded[i] * 0x1p-32) * 0x1p32;
    self->accumulators[groups[i]].error += (int32_t)((uint32_t)integers[i] - (uint32_t)low_bits);
  }
}

static void feed(br_reduction *base, const rows *batch) {
  const summary *self = (summary *)base;
  const dtype type = base->base.type;
  double converted[PADDED_BLOCK];
  for (size_t start = 0; start < batch->count; start += BLOCK) {
    const size_t count = min_size(BLOCK, batch->count - start);
    uint32_t *groups = batch->groups + start;
    const void *given = element_at(batch->values, start, type);
    double *values = type == DTYPE_FLOAT64 ? (double *)given : converted;
    if (type != DTYPE_FLOAT64) to_float64(values, given, count, type);
    if (self->is_second_pass || count_nans(given, count, type) > 0) {
#pragma clang loop vectorize(disable)
      for (size_t i = 0; i < count; i++) {
        groups[i] = isnan(values[i]) ? base->group_count : groups[i];
        values[i] *= self->is_second_pass ? 1 / OVERFLOW_SCALE : 1;
      }
    }
    accumulate(self, groups, values, count);
    if (type == DTYPE_INT64 || type == DTYPE_UINT64) {
      add_lost_digits(self, groups, given, values, count);
    }
  }
}

static void clear(const summary *self) {
  for (size_t i = 0; i <= self->base.group_count; i++) {
    self->accumulators[i] = (accumulator){.min = INFINITY, .negated_max = INFINITY};
    self->counts[i] = 0;
  }
}

static bool end_pass(br_reduction *base) {
  summary *self = (summary *)base;
  const size_t groups = base->group_count;
  const double scale = self->is_second_pass ? OVERFLOW_SCALE : 1;
  bool overflowed = false;
  for (size_t i = 0; i < groups; i++) {
    double *out = (double *)base->results[0].data + i;
    const accumulator own = self->accumulators[i];
    if (!self->is_second_pass) {
      out[COUNT * groups] = self->counts[i];
      // Adding 0 turns -0 into 0.
      out[MIN * groups] = self->counts[i] ? own.min + 0.0 : NAN;
      out[MAX * groups] = self->counts[i] ? 0.0 - own.negated_max : NAN;
    } else if (isfinite(out[SUM * groups])) {
      continue;
    }
    const double min = out[MIN * groups];
    const double max = out[MAX * groups];
    const bool has_infinity = isinf(min) || isinf(max);
    const double sum = has_infinity ? min + max : own.sum + own.error;
    overflowed |= !has_infinity && !isfinite(sum);
    const double mean = sum / self->counts[i] * scale;
    out[SUM * groups] = isnan(sum) ? NAN : sum * scale;
    // Rounding must not take the mean of equal values away from them.
    out[MEAN * groups] = isnan(mean) ? NAN : mean < min ? min : mean > max ? max : mean + 0.0;
  }
  if (self->is_second_pass || !overflowed) return false;
  clear(self);
  return self->is_second_pass = true;
}

// end_pass has written the results.
static void finish(br_reduction *base) { (void)base; }

static const steps summary_steps = {
    .size = sizeof(summary), .feed = feed, .end_pass = end_pass, .finish = finish};

br_reduction *begin_summary(br_arena *arena, dtype type, size_t group_count) {
  summary *self = new_reduction(arena, &summary_steps, type, INFINITY);
  self->base.group_count = group_count;
  const size_t length = STATISTICS * group_count;
  self->base.results[0] = (br_array){NEW_ARRAY(arena, double, length), length};
  self->accumulators = NEW_ARRAY(arena, accumulator, group_count + 1);
  self->counts = NEW_ARRAY(arena, uint32_t, group_count + 1);
  clear(self);
  return &self->base;
}

const br_array *br_summary(br_call *call, size_t group_count) {
  if (group_count == 0) return NO_RESULTS;
  return run_reduction(call, begin_summary(call->arena, values_type(call), group_count));
}
