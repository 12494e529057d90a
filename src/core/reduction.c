// The steps that drivers take, and the parts of plans and partials that all reductions share.
#include "core/reduction.h"

// Messages of another version are refused, so raise this with any change to a plan or a partial.
enum { MESSAGE_VERSION = 1 };

typedef enum { PLAN, PARTIAL } message_kind;

static steps *registered;

void register_reduction(steps *table) {
  table->next = registered;
  registered = table;
}

void *new_reduction(br_arena *arena, const steps *of, dtype type, double expected_rows) {
  br_reduction *self = alloc_zeroed(arena, (double)of->size);
  self->base = (br_operation){.arena = arena, .type = type};
  self->steps = of;
  self->expected_rows = expected_rows;
  self->batch_rows = BATCH;
  return self;
}

size_t br_batch_rows(const br_reduction *self) { return self->batch_rows; }

size_t br_sample_rows(const br_reduction *self) { return self->sample_rows; }

// One place in each of `count` equal strata, scattered so that no period lines up with them.
const double *br_sample_places(br_arena *arena, size_t count, double length) {
  double *places = NEW_ARRAY(arena, double, count);
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t hash = (i + 1) * 0x9e3779b1;
    const double within = (double)((hash ^ hash >> 15) * 0x85ebca77) * 0x1p-32;
    const double place = floor((i + within) * length / (double)count);
    places[i] = place < length ? place : length - 1;
  }
  return places;
}

double br_partial_cells(const br_reduction *self) { return self->partial_cells; }

void br_watch_changes(br_reduction *self) { self->watches = true; }

void br_spare_messages(br_reduction *self) { self->spares_messages = true; }

// The batch comes from the driver, but the reduction may have come from anyone's plan.
static void expect_columns(const br_reduction *self, const br_batch *batch) {
  const column *given = batch->columns;
  expect(given[ROLE_VALUES].type == self->base.type);
  expect((given[ROLE_SECOND].values != NULL) == self->has_second);
  expect(!self->has_second || given[ROLE_SECOND].type == self->second_type);
  expect((given[ROLE_WEIGHTS].values != NULL) == self->has_weights);
  expect(given[ROLE_GROUPS].values != NULL || self->group_count == 0);
}

static void expect_groups(const rows *compacted, size_t group_count) {
  uint32_t highest = 0;
#pragma clang loop interleave_count(4)
  for (size_t i = 0; i < compacted->count; i++) {
    highest = compacted->groups[i] > highest ? compacted->groups[i] : highest;
  }
  if (highest >= group_count) br_fail(FAULT_CHANGED, ROLE_GROUPS, 0);
}

void br_feed(br_reduction *self, br_batch *batch, size_t count, double first_row) {
  expect_columns(self, batch);
  br_operation rules = self->base;
  rules.has_bounds &= !self->steps->applies_bounds;
  rules.weights_do = self->steps->weights_do;
  rules.is_sample = self->sample_rows > 0;
  if (rules.is_sample) rules.missing_rule = MISSING_SKIP;
  // Looking for NaN takes a pass over the batch, which can wait until the operation has met one.
  const column *given = batch->columns;
  const bool looks_later = self->notices_nan && rules.missing_rule == MISSING_THROW &&
                           !rules.has_bounds && !given[ROLE_VALUES].valid &&
                           !given[ROLE_MASK].values && !given[ROLE_GROUPS].values;
  if (looks_later) rules.missing_rule = MISSING_SKIP;
  rows filtered = filter_rows(&rules, batch, count, (uint64_t)first_row);
  // To a reduction without groups, they are only a mask.
  if (self->group_count == 0) filtered.groups = NULL;
  if (!self->steps->keeps_places) {
    compact_rows(&filtered, batch);
    if (filtered.groups) expect_groups(&filtered, self->group_count);
    if (self->watches) {
      self->pass.checksum += BY_KEYS(rules.type, checksum_rows, filtered.values, filtered.count,
                                     rules.type, filtered.groups, filtered.weights);
    }
  }
  self->pass.nulls += filtered.nulls;
  self->pass.rows += filtered.count;
  if (filtered.count > 0) self->steps->feed(self, &filtered);
  if (looks_later && self->met_nan) filter_rows(&self->base, batch, count, (uint64_t)first_row);
}

// It fits a double. Missing values are not in it, so a driver may skip a chunk that has no others.
static double digest_of(totals seen, dtype type) {
  if (key_size(type) == 4) seen.checksum &= UINT32_MAX;
  return (double)(hash_bytes((const uint8_t *)&seen.checksum, sizeof seen.checksum) >> 11);
}

double br_digest(const br_reduction *self) { return digest_of(self->pass, self->base.type); }

bool br_end_pass(br_reduction *self) {
  const dtype type = self->base.type;
  if (self->watches && self->sample_rows == 0) {
    if (!self->has_first_pass) self->first_pass = self->pass;
    self->has_first_pass = true;
    if (digest_of(self->pass, type) != digest_of(self->first_pass, type)) {
      br_fail(FAULT_CHANGED, ROLE_VALUES, 0);
    }
  }
  if (!self->steps->end_pass || !self->steps->end_pass(self)) return false;
  self->pass = (totals){0};
  return true;
}

const br_array *br_finish(br_reduction *self) {
  self->steps->finish(self);
  return self->results;
}

static writer start_message(br_arena *arena, message_kind kind) {
  writer message = {.arena = arena};
  put_number(&message, MESSAGE_VERSION);
  put_number(&message, kind);
  return message;
}

static reader open_message(const uint8_t *bytes, size_t count, message_kind kind) {
  reader message = unseal(bytes, count);
  if (take_number(&message, UINT64_MAX) != MESSAGE_VERSION) {
    br_fail(FAULT_OTHER_VERSION, ROLE_VALUES, 0);
  }
  expect(take_number(&message, PARTIAL) == kind);
  return message;
}

const br_array *br_plan(br_reduction *self) {
  writer plan = start_message(self->base.arena, PLAN);
  const size_t name_length = strlen(self->steps->name);
  put_number(&plan, name_length);
  put_bytes(&plan, self->steps->name, name_length);
  put_number(&plan, self->base.type);
  put_number(&plan, self->base.missing_rule);
  put_number(&plan, self->base.has_bounds);
  if (self->base.has_bounds) put_interval(&plan, self->base.bounds);
  put_number(&plan, self->has_weights);
  put_number(&plan, self->group_count);
  put_number(&plan, self->watches);
  if (self->steps->write_plan) self->steps->write_plan(self, &plan);
  const br_array *sealed = seal(&plan);
  self->plan_hash = hash_bytes(sealed->data, sealed->length);
  return sealed;
}

static const steps *take_steps(reader *plan) {
  const size_t length = (size_t)take_number(plan, bytes_left(plan));
  const char *name = take_bytes(plan, length, 1);
  const steps *found = registered;
  while (found && (strlen(found->name) != length || memcmp(found->name, name, length) != 0)) {
    found = found->next;
  }
  expect(found != NULL);
  return found;
}

br_reduction *br_begin_from_plan(br_arena *arena, const uint8_t *bytes, size_t count,
                                 double expected_rows) {
  reader plan = open_message(bytes, count, PLAN);
  const steps *of = take_steps(&plan);
  const dtype type = (dtype)take_number(&plan, DTYPE_FLOAT64);
  br_reduction *self = new_reduction(arena, of, type, expected_rows);
  self->base.missing_rule = (missing)take_number(&plan, MISSING_THROW_NULL);
  self->base.has_bounds = take_number(&plan, 1);
  if (self->base.has_bounds) self->base.bounds = take_interval(&plan, type);
  self->has_weights = take_number(&plan, 1);
  self->group_count = (size_t)take_number(&plan, MAX_GROUPS);
  self->watches = take_number(&plan, 1);
  if (of->read_plan) of->read_plan(self, &plan);
  expect(bytes_left(&plan) == 0);
  self->plan_hash = hash_bytes(bytes, count);
  return self;
}

const br_array *br_partial(br_reduction *self) {
  writer partial = start_message(self->base.arena, PARTIAL);
  put_bytes(&partial, &self->plan_hash, sizeof self->plan_hash);
  put_number(&partial, self->pass.rows);
  put_number(&partial, self->pass.nulls);
  put_number(&partial, self->pass.checksum);
  self->steps->write_partial(self, &partial);
  return seal(&partial);
}

double br_merge(br_reduction *self, const uint8_t *bytes, size_t count) {
  reader partial = open_message(bytes, count, PARTIAL);
  uint64_t plan_hash;
  take_into(&partial, &plan_hash, sizeof plan_hash);
  if (plan_hash != self->plan_hash) br_fail(FAULT_OTHER_PLAN, ROLE_VALUES, 0);
  totals part;
  part.rows = take_number(&partial, MAX_ROWS - self->pass.rows);
  part.nulls = take_number(&partial, MAX_ROWS - self->pass.nulls);
  part.checksum = take_number(&partial, UINT64_MAX);
  self->steps->merge(self, &partial, part.rows);
  expect(bytes_left(&partial) == 0);
  self->pass.rows += part.rows;
  self->pass.nulls += part.nulls;
  self->pass.checksum += part.checksum;
  return digest_of(part, self->base.type);
}
