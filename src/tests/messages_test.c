// A plan or a partial that is not the one expected is refused, with the reason.
#include "core/reduction.h"
#include "harness.h"
#include "parallel/plans.h"
#include "scenarios.h"

typedef struct {
  br_arena *arena;
  br_reduction *into;  // Null for a plan.
  br_array message;
} delivery;

static void deliver(void *context) {
  const delivery *self = context;
  if (self->into) {
    br_merge(self->into, self->message.data, self->message.length);
  } else {
    resume(self->arena, self->message, 0);
  }
}

static bool is_refused(delivery sent, br_array message, fault why) {
  sent.message = message;
  return fails(deliver, &sent) && last_failure.what == why;
}

static void damage_is_noticed(delivery sent) {
  const size_t length = sent.message.length;
  uint8_t *bytes = alloc_copy(sent.arena, sent.message.data, length);
  for (size_t i = 0; i < length; i += 1 + length / 200) {
    CHECK(is_refused(sent, (br_array){bytes, i}, FAULT_DAMAGED));
    bytes[i] ^= 1 << i % 8;
    CHECK(is_refused(sent, (br_array){bytes, length}, FAULT_DAMAGED));
    bytes[i] ^= 1 << i % 8;
  }
  const size_t body = length - SEAL_BYTES;
  CHECK(is_refused(sent, resealed(sent.arena, bytes, body - 1), FAULT_DAMAGED));
  CHECK(is_refused(sent, resealed(sent.arena, bytes, body + 1), FAULT_DAMAGED));
  bytes[0]++;
  CHECK(is_refused(sent, resealed(sent.arena, bytes, body), FAULT_OTHER_VERSION));
}

static void test(br_arena *arena, scenario_kind kind, dtype type) {
  const scenario run = begin_scenario(arena, kind, type);
  const delivery plan = {arena, NULL, *br_plan(run.reduction)};
  const delivery partial = {arena, run.reduction, partial_of(&plan.message, &run.rows, 0, 100)};
  const scenario other = begin_scenario(arena, kind == EXTENT ? TOP_K : EXTENT, type);
  const br_array stray = partial_of(br_plan(other.reduction), &other.rows, 0, 100);
  CHECK(is_refused(partial, stray, FAULT_OTHER_PLAN));
  CHECK(is_refused(partial, plan.message, FAULT_DAMAGED));
  CHECK(is_refused(plan, partial.message, FAULT_DAMAGED));
  damage_is_noticed(plan);
  damage_is_noticed(partial);
}

static void follow_plan(void *context) {
  const scenario *run = context;
  partial_of(br_plan(run->reduction), &run->rows, 0, 100);
}

static void absent_second_column_is_refused(br_arena *arena, dtype type) {
  DESCRIBE("a plan for a second column that is not there, type %d", type);
  scenario run = begin_scenario(arena, EXTENT, type);
  run.reduction->swaps_columns = true;
  CHECK(fails(follow_plan, &run) && last_failure.what == FAULT_DAMAGED);
}

// Otherwise the fuzzer would miss it.
static void every_reduction_has_a_scenario(br_arena *arena) {
  CHECK(KINDS[0]);
  for (size_t i = 0; KINDS[i]; i++) {
    const codec *each = KINDS[i];
    DESCRIBE("the reduction \"%s\"", each->name);
    scenario_kind kind = 0;
    while (begin_scenario(arena, kind, DTYPE_FLOAT32).reduction->steps != each->steps) {
      CHECK(++kind < SCENARIO_KINDS);
    }
  }
}

int main(void) {
  br_arena *arena = new_arena();
  for (scenario_kind kind = 0; kind < SCENARIO_KINDS; kind++) {
    for (dtype type = 0; type <= DTYPE_FLOAT64; type++) {
      DESCRIBE("scenario %d, type %d", kind, type);
      test(arena, kind, type);
      empty_arena(arena);
    }
  }
  for (dtype type = 0; type <= DTYPE_FLOAT64; type++) absent_second_column_is_refused(arena, type);
  every_reduction_has_a_scenario(arena);
  br_free_arena(arena);
}
