// The least and the greatest value.
#include "core/reduction.h"
#include "select/select.h"

typedef struct {
  br_reduction base;
  interval ends;
} extent;

static void include(extent *self, interval more) { self->ends = hull(self->ends, more); }

static void feed(br_reduction *base, const rows *batch) {
  const dtype type = base->base.type;
  const interval bounds = base->base.bits_within ? base->base.bounds : number_keys(type);
  include((extent *)base, BY_KEYS(type, extent_within, batch->values, batch->count, type, bounds));
}

static br_array as_values(key *out, interval ends, dtype type) {
  // One store, from which the kernel's load can be forwarded.
  const v128_t both = wasm_i64x2_make(ends.lo, ends.hi);
  wasm_v128_store(out, key_size(type) == 8 ? both : wasm_i32x4_shuffle(both, both, 0, 2, 0, 2));
  BY_KEYS(type, from_keys, out, out, 2, type);
  return (br_array){out, ends.lo <= ends.hi ? 2 : 0};
}

static void finish(br_reduction *base) {
  key *out = NEW_ARRAY(base->base.arena, int64_t, 2);
  base->results[0] = as_values(out, ((extent *)base)->ends, base->base.type);
}

static void read_plan(br_reduction *base, reader *plan) {
  (void)plan;
  ((extent *)base)->ends = NO_KEYS;
}

static void write_partial(br_reduction *base, writer *partial) {
  put_interval(partial, ((extent *)base)->ends);
}

static void merge(br_reduction *base, reader *partial, uint64_t row_count) {
  (void)row_count;
  const interval ends = take_interval(partial, base->base.type);
  expect(encloses(number_keys(base->base.type), ends));
  include((extent *)base, ends);
}

static const steps extent_steps = {.size = sizeof(extent),
                                   .applies_bounds = true,
                                   .weights_do = &WEIGHTS_REPEAT,
                                   .feed = feed,
                                   .finish = finish};

const codec extent_codec = {.name = "extent",
                            .steps = &extent_steps,
                            .read_plan = read_plan,
                            .write_partial = write_partial,
                            .merge = merge};

br_reduction *begin_extent(br_arena *arena, dtype type, bool weighted) {
  extent *self = new_reduction(arena, &extent_steps, type, 0);
  self->base.has_weights = weighted;
  self->ends = NO_KEYS;
  return &self->base;
}

const br_array *br_extent(br_call *call) {
  const dtype type = values_type(call);
  const void *values = plain_values(call);
  if (values && call->missing_rule == MISSING_SKIP) {
    const interval ends =
        BY_KEYS(type, extent_within, values, (size_t)call->count, type, number_keys(type));
    call->result = as_values(spare_buffer(call), ends, type);
    return &call->result;
  }
  return run_reduction(
      call, begin_extent(call->arena, values_type(call), has_column(call, ROLE_WEIGHTS)));
}
