// The passes of a reduction.
#include "core/reduction.h"

void *new_reduction(br_arena *arena, const steps *of, dtype type, double expected_rows) {
  br_reduction *self = alloc_zeroed(arena, of->size);
  self->base.arena = arena;
  self->base.type = type;
  self->steps = of;
  self->expected_rows = expected_rows;
  self->batch_rows = BATCH;
  return self;
}

size_t br_sample_rows(const br_reduction *self) { return self->sample_rows; }

const double *sample_places(br_arena *arena, size_t count, double first, double length) {
  double *places = NEW_ARRAY(arena, double, count);
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t hash = (i + 1) * 0x9e3779b1;
    const double within = (double)((hash ^ hash >> 15) * 0x85ebca77) * 0x1p-32;
    const double place = floor((i + within) * length / (double)count);
    places[i] = first + (place < length ? place : length - 1);
  }
  return places;
}

double br_partial_cells(const br_reduction *self) { return self->partial_cells; }

// The batch comes from the host, but the reduction may have come from anyone's plan.
static void expect_columns(const br_reduction *self, const br_batch *batch) {
  const column *given = batch->columns;
  expect(given[ROLE_VALUES].values && given[ROLE_VALUES].type == self->base.type);
  expect((given[ROLE_SECOND].values != NULL) == self->has_second);
  expect(!self->has_second || given[ROLE_SECOND].type == self->second_type);
  expect((given[ROLE_WEIGHTS].values != NULL) == self->has_weights);
  expect(given[ROLE_GROUPS].values != NULL || self->group_count == 0);
}

static void expect_groups(const rows *compacted, size_t group_count) {
  uint32_t *groups = compacted->groups;
  memset(groups + compacted->count, 0, 16 * sizeof *groups);
  v128_t highest = wasm_u32x4_splat(0);
  for (const uint32_t *at = groups; at < groups + compacted->count; at += 16) {
    const v128_t first = wasm_u32x4_max(wasm_v128_load(at), wasm_v128_load(at + 4));
    const v128_t second = wasm_u32x4_max(wasm_v128_load(at + 8), wasm_v128_load(at + 12));
    highest = wasm_u32x4_max(highest, wasm_u32x4_max(first, second));
  }
  if (wasm_v128_any_true(wasm_u32x4_ge(highest, wasm_u32x4_splat(group_count))))
    br_fail(FAULT_CHANGED, ROLE_GROUPS, 0);
}

// Only rows that the host feeds can change between passes, so only br_feed_rows names the checksum.
typedef void watcher(br_reduction *self, const rows *compacted);

static void add_checksum(br_reduction *self, const rows *compacted) {
  const dtype type = self->base.type;
  self->pass.checksum += BY_KEYS(type, checksum_rows, compacted->values, compacted->count, type,
                                 compacted->groups, compacted->weights);
}

static void feed_batch(br_reduction *self, br_batch *batch, size_t count, int64_t first_row,
                       watcher *watch) {
  expect_columns(self, batch);
  br_operation rules = self->base;
  if (self->steps->applies_bounds) rules.bits_within = NULL;
  rules.weights_do = self->steps->weights_do;
  rules.is_sample = self->sample_rows > 0;
  // A stage that only finds edges leaves the second column for the count to refuse.
  if (rules.is_sample || self->swaps_columns) rules.missing_rule = MISSING_SKIP;
  // Looking for NaN takes a pass over the batch, which can wait until the operation has met one.
  const column *given = batch->columns;
  const bool looks_later = self->notices_nan && rules.missing_rule == MISSING_THROW &&
                           !rules.bits_within && !given[ROLE_VALUES].valid &&
                           !given[ROLE_MASK].values && !given[ROLE_GROUPS].values;
  if (looks_later) rules.missing_rule = MISSING_SKIP;
  rows filtered = filter_rows(&rules, batch, count, (uint64_t)first_row);
  // To a reduction without groups, they are only a mask.
  if (self->group_count == 0) filtered.groups = NULL;
  if (!self->steps->keeps_places) {
    compact_rows(&filtered, batch);
    if (filtered.groups) expect_groups(&filtered, self->group_count);
    if (watch) watch(self, &filtered);
  }
  self->pass.nulls += filtered.nulls;
  self->pass.rows += filtered.count;
  if (filtered.count > 0) self->steps->feed(self, &filtered);
  if (looks_later && self->met_nan) filter_rows(&self->base, batch, count, (uint64_t)first_row);
}

// It fits a double. Missing values are not in it, so the host may skip a chunk that has no others.
double digest_of(totals seen, dtype type) {
  if (key_size(type) == 4) seen.checksum &= UINT32_MAX;
  return (double)(hash_bytes((const uint8_t *)&seen.checksum, sizeof seen.checksum) >> 11);
}

double br_digest(const br_reduction *self) { return digest_of(self->pass, self->base.type); }

static br_reduction *end_pass(br_reduction *self) {
  if (self->steps->end_pass && self->steps->end_pass(self)) {
    self->pass = (totals){0};
    self->plan_hash = 0;
    return self;
  }
  if (!self->next_stage) return NULL;
  br_reduction *next = self->next_stage(self->operation, br_finish(self));
  next->base.missing_rule = self->base.missing_rule;
  next->watches = self->watches;
  next->spares_messages = self->spares_messages;
  return next;
}

br_reduction *br_end_pass(br_reduction *self) {
  const dtype type = self->base.type;
  if (self->watches && self->sample_rows == 0) {
    if (!self->has_first_pass) self->first_pass = self->pass;
    self->has_first_pass = true;
    if (digest_of(self->pass, type) != digest_of(self->first_pass, type)) {
      br_fail(FAULT_CHANGED, ROLE_VALUES, 0);
    }
  }
  return end_pass(self);
}

const br_array *br_finish(br_reduction *self) {
  self->steps->finish(self);
  return self->results;
}

// Feeds it some of the call's rows, or a sample of those if that is what this pass wants.
static void feed_rows(br_call *call, br_reduction *self, int64_t first, int64_t count,
                      watcher *watch) {
  const double *places = NULL;
  if (count == 0) return;
  if (self->sample_rows > 0) {
    places = sample_places(call->arena, self->sample_rows, (double)first, (double)count);
    count = (int64_t)self->sample_rows;
  }
  const size_t capacity = at_most(count, self->batch_rows);
  br_batch *batch = batch_for(call, capacity);
  if (self->swaps_columns) call->values_column = ROLE_SECOND;
  for (const int64_t end = first + count; first < end;) {
    const row_span span = {first, at_most(end - first, capacity), places};
    load_rows(call, batch, self->has_weights, span);
    if (self->has_second) load_column(call, batch, ROLE_SECOND, span);
    feed_batch(self, batch, span.count, call->first_row + first, watch);
    first += (int64_t)span.count;
    if (places) places += span.count;
  }
  if (self->swaps_columns) call->values_column = ROLE_VALUES;
}

void br_feed_rows(br_call *call, br_reduction *self) {
  feed_rows(call, self, 0, call->count, self->watches ? add_checksum : NULL);
}

const br_array *reduce_rows(br_call *call, br_reduction *self, int64_t first, int64_t count) {
  self->base.missing_rule = call->missing_rule;
  for (br_reduction *next = self; next; next = end_pass(self)) {
    self = next;
    feed_rows(call, self, first, count, NULL);
  }
  return br_finish(self);
}

const br_array *run_reduction(br_call *call, br_reduction *self) {
  if (!call->defers) return reduce_rows(call, self, 0, call->count);
  self->base.missing_rule = call->missing_rule;
  self->watches = call->watches;
  self->spares_messages = call->spares;
  return (const br_array *)self;
}
