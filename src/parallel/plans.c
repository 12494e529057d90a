// Plans and partials: the messages by which a pass is made elsewhere. Each kind of reduction writes
// its own part, after the one that all share.
#include "parallel/plans.h"

// Messages of another version are refused, so raise this with any change to a plan or a partial.
enum { MESSAGE_VERSION = 2 };

typedef enum { PLAN, PARTIAL } message_kind;

extern const codec bincount_codec, counting_codec, extent_codec, moments_codec, order_check_codec,
    selection_codec, top_k_codec;

const codec *const KINDS[] = {&bincount_codec,    &counting_codec,  &extent_codec, &moments_codec,
                              &order_check_codec, &selection_codec, &top_k_codec,  NULL};

static const codec *codec_of(const br_reduction *self) {
  const codec *const *kind = KINDS;
  while ((*kind)->steps != self->steps) kind++;
  return *kind;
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
  const codec *kind = codec_of(self);
  const size_t name_length = strlen(kind->name);
  put_number(&plan, name_length);
  put_bytes(&plan, kind->name, name_length);
  put_number(&plan, self->base.type);
  put_number(&plan, self->base.missing_rule);
  put_number(&plan, self->base.bits_within != NULL);
  if (self->base.bits_within) put_interval(&plan, self->base.bounds);
  put_number(&plan, self->swaps_columns);
  put_number(&plan, self->has_weights);
  put_number(&plan, self->group_count);
  put_number(&plan, self->watches);
  if (kind->write_plan) kind->write_plan(self, &plan);
  const br_array *sealed = seal(&plan);
  self->plan_hash = hash_bytes(sealed->data, sealed->length);
  return sealed;
}

static const codec *take_codec(reader *plan) {
  const size_t length = (size_t)take_number(plan, bytes_left(plan));
  const char *name = take_bytes(plan, length, 1);
  for (const codec *const *kind = KINDS;; kind++) {
    expect(*kind != NULL);
    if (strlen((*kind)->name) == length && memcmp((*kind)->name, name, length) == 0) return *kind;
  }
}

br_reduction *br_resume(br_call *call, const uint8_t *bytes, size_t count) {
  reader plan = open_message(bytes, count, PLAN);
  const codec *of = take_codec(&plan);
  const dtype type = (dtype)take_number(&plan, DTYPE_FLOAT64);
  br_reduction *self = new_reduction(call->arena, of->steps, type, call->length);
  self->base.missing_rule = (missing)take_number(&plan, MISSING_THROW_NULL);
  if (take_number(&plan, 1)) keep_keys_within(&self->base, take_interval(&plan, type));
  self->swaps_columns = take_number(&plan, 1);
  self->has_weights = take_number(&plan, 1);
  self->group_count = (size_t)take_number(&plan, MAX_GROUPS);
  self->watches = take_number(&plan, 1);
  if (of->read_plan) of->read_plan(self, &plan);
  expect(bytes_left(&plan) == 0);
  self->plan_hash = hash_bytes(bytes, count);
  return self;
}

const br_array *br_partial(br_reduction *self) {
  if (!self->plan_hash) br_plan(self);
  writer partial = start_message(self->base.arena, PARTIAL);
  put_bytes(&partial, &self->plan_hash, sizeof self->plan_hash);
  put_number(&partial, self->pass.rows);
  put_number(&partial, self->pass.nulls);
  put_number(&partial, self->pass.checksum);
  codec_of(self)->write_partial(self, &partial);
  return seal(&partial);
}

double br_merge(br_reduction *self, const uint8_t *bytes, size_t count) {
  if (!self->plan_hash) br_plan(self);
  reader partial = open_message(bytes, count, PARTIAL);
  uint64_t plan_hash;
  take_into(&partial, &plan_hash, sizeof plan_hash);
  if (plan_hash != self->plan_hash) br_fail(FAULT_OTHER_PLAN, ROLE_VALUES, 0);
  totals part;
  part.rows = take_number(&partial, MAX_ROWS - self->pass.rows);
  part.nulls = take_number(&partial, MAX_ROWS - self->pass.nulls);
  part.checksum = take_number(&partial, UINT64_MAX);
  codec_of(self)->merge(self, &partial, part.rows);
  expect(bytes_left(&partial) == 0);
  self->pass.rows += part.rows;
  self->pass.nulls += part.nulls;
  self->pass.checksum += part.checksum;
  return digest_of(part, self->base.type);
}
