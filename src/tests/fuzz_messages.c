// A libFuzzer target. Whatever a plan or a partial holds, it gives an answer or br_fail: never a
// stray access, undefined behaviour or an endless run. The checksum is made right, since it guards
// only against accidents.
#include "core/reduction.h"
#include "harness.h"
#include "scenarios.h"

// An input is these four bytes, and then a message without its checksum.
typedef struct {
  uint8_t is_partial;
  uint8_t kind;
  uint8_t type;
  uint8_t passes_before;
} heading;

typedef struct {
  br_arena *arena;
  heading head;
  br_array body;
} trial;

// A false partial stands for the rows before this one.
enum { SPLIT = 200, PLAN_HASH_AT = 2 };

static scenario reach_pass(const trial *self) {
  const scenario_kind kind = self->head.kind % SCENARIO_KINDS;
  const dtype type = self->head.type % (DTYPE_FLOAT64 + 1);
  scenario run = begin_scenario(self->arena, kind, type);
  for (int pass = 0; pass < self->head.passes_before % 4; pass++) {
    const bool has_another = make_pass(run.reduction, &run.rows, DIRECTLY);
    if (!has_another) return begin_scenario(self->arena, kind, type);
  }
  return run;
}

// Follows the plan, on the columns that it asks for.
static void try_plan(void *context) {
  const trial *self = context;
  const br_array plan = resealed(self->arena, self->body.data, self->body.length);
  const double expected_rows = self->head.passes_before % 2 ? SPLIT : INFINITY;
  br_reduction *part = resume(self->arena, plan, expected_rows);
  restart_random(self->head.type);
  table rows = new_table(self->arena, part->base.type, self->head.type % PATTERNS, SPLIT);
  if (self->head.kind % 2) rows = with_mask_and_nulls(rows);
  if (part->has_second) rows.second = rows.values;
  if (part->has_weights) rows = with_weights(rows);
  if (part->group_count > 0) rows = with_groups(rows, part->group_count);
  feed_rows(part, &rows, 0, rows.count);
  br_partial(part);
}

// Merges it beside a true partial, and goes on to the end.
static void try_partial(void *context) {
  const trial *self = context;
  const scenario run = reach_pass(self);
  const br_array *plan = br_plan(run.reduction);
  const br_array honest = partial_of(plan, &run.rows, SPLIT, run.rows.count - SPLIT);
  uint8_t *body = alloc_copy(self->arena, self->body.data, self->body.length);
  memcpy(body + PLAN_HASH_AT, &run.reduction->plan_hash, sizeof run.reduction->plan_hash);
  const br_array forged = resealed(self->arena, body, self->body.length);
  const bool comes_first = self->head.is_partial % 4 == 1;
  if (!comes_first) br_merge(run.reduction, honest.data, honest.length);
  br_merge(run.reduction, forged.data, forged.length);
  if (comes_first) br_merge(run.reduction, honest.data, honest.length);
  if (br_end_pass(run.reduction)) make_passes(run.reduction, &run.rows, self->head.kind / 128);
  br_finish(run.reduction);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
  if (count <= sizeof(heading)) return 0;
  trial self = {new_arena(), {0}, {(void *)(bytes + sizeof(heading)), count - sizeof(heading)}};
  memcpy(&self.head, bytes, sizeof(heading));
  fails(self.head.is_partial % 2 ? try_partial : try_plan, &self);
  br_free_arena(self.arena);
  return 0;
}

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t count, size_t most);

// Now and then an input is replaced by a true message, so no corpus need be kept.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t count, size_t most, unsigned seed) {
  restart_random(seed);
  if (count > sizeof(heading) && random_below(50) > 0) return LLVMFuzzerMutate(bytes, count, most);
  const uint64_t bits = random_bits();
  trial self = {.arena = new_arena()};
  memcpy(&self.head, &bits, sizeof(heading));
  const scenario run = reach_pass(&self);
  br_array message = *br_plan(run.reduction);
  if (self.head.is_partial % 2) message = partial_of(&message, &run.rows, 0, SPLIT);
  const size_t length = message.length - SEAL_BYTES;
  if (sizeof(heading) + length <= most) {
    memcpy(bytes, &self.head, sizeof(heading));
    memcpy(bytes + sizeof(heading), message.data, length);
    count = sizeof(heading) + length;
  }
  br_free_arena(self.arena);
  return count;
}

// A plan may ask for gigabytes. Refusing them keeps the run quick, and tries that failure too.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
const char *__asan_default_options(void) {
  return "allocator_may_return_null=1:max_allocation_size_mb=32:quarantine_size_mb=32";
}
