// Selection is linear on every input. These inputs are built against its choices, and the work is
// counted, not timed.
#include <math.h>

#include "core/arena.h"
#include "driving.h"
#include "harness.h"
#include "select/quickselect.h"

enum { ROWS = 1 << 16, QUANTILES = 33, MANY_CELLS = 1 << 26 };

static size_t bits_of(dtype type) { return 8 * key_size(type); }

// Neighbours of a centre at every distance, so that no range of keys narrows by more than is cut.
static table nested_clusters(br_arena *arena, dtype type) {
  const table rows = new_table(arena, type, ANY_BITS, ROWS);
  for (size_t row = 0; row < ROWS; row++) {
    const int64_t value = key_at(rows.values, row, type);
    set_key(rows.values, row, type,
            row % 4 ? value >> (bits_of(type) - 2) : value >> row / 4 % bits_of(type));
  }
  return rows;
}

// Every sampled row is far above the others, so that each range chosen from the sample misses.
static void spoil_sample(const table *rows, const br_reduction *self) {
  const size_t count = br_sample_rows(self);
  CHECK(count > 0);
  const double *places = sample_places(rows->arena, count, 0, ROWS);
  const int64_t highest = number_keys(rows->type).hi;
  for (size_t i = 0; i < count; i++) {
    set_key(rows->values, (size_t)places[i], rows->type, highest - (int64_t)i);
  }
}

static br_reduction *begin_median(const table *rows, double row_count, double cells) {
  br_query *query = rank_query(rows->arena, ROWS >> 1);
  return begin_selection(rows->arena, query, rows->type, 0, 1, false, row_count, cells, 0);
}

static void a_stream_takes_a_pass_for_16_bits(br_arena *arena, dtype type, size_t parts) {
  const table rows = nested_clusters(arena, type);
  for (size_t row = 0; row < 2 * bits_of(type); row++) {
    // Just beside the median, these keep the keys that a pass has seen from closing in on it.
    const int64_t distance = (int64_t)1 << row % (bits_of(type) - 1);
    set_key(rows.values, 4 * row + 1, type, row % 2 ? distance : -distance);
  }
  CHECK(make_passes(begin_median(&rows, INFINITY, MANY_CELLS), &rows, parts) <= bits_of(type) / 16);
}

static void weights_take_no_more_passes(br_arena *arena, dtype type, size_t parts) {
  const table rows = with_weights(nested_clusters(arena, type));
  br_query *query = quantile_query(arena, (double[]){0.5}, 1, METHOD_INVERTED_CDF);
  br_reduction *self = begin_selection(arena, query, type, 0, 1, true, INFINITY, MANY_CELLS, 0);
  CHECK(make_passes(self, &rows, parts) <= bits_of(type) / 16);
}

static void a_spoilt_sample_costs_one_pass(br_arena *arena, dtype type, size_t parts) {
  const table rows = nested_clusters(arena, type);
  br_reduction *self = begin_median(&rows, ROWS, MANY_CELLS);
  spoil_sample(&rows, self);
  const size_t passes = make_passes(self, &rows, parts);
  CHECK(passes > 1 && passes <= 1 + bits_of(type) / 16);
}

static void with_no_memory_a_pass_still_gains_4_bits(br_arena *arena, dtype type, size_t parts) {
  const table rows = nested_clusters(arena, type);
  double q[QUANTILES];
  for (size_t i = 0; i < QUANTILES; i++) q[i] = (double)i / (QUANTILES - 1);
  br_query *query = quantile_query(arena, q, QUANTILES, METHOD_LINEAR);
  br_reduction *self = begin_selection(arena, query, type, 0, 1, false, INFINITY, 2, 0);
  CHECK(make_passes(self, &rows, parts) <= 1 + bits_of(type) / 4);
}

static void one_repeated_value_takes_one_pass(br_arena *arena, dtype type, size_t parts) {
  const table rows = new_table(arena, type, ONE_VALUE, ROWS);
  CHECK(make_passes(begin_median(&rows, INFINITY, MANY_CELLS), &rows, parts) == 1);
  CHECK(make_passes(begin_median(&rows, ROWS, MANY_CELLS), &rows, parts) == 1);
}

static void data_that_changes_ends_the_passes(br_arena *arena, dtype type, size_t parts) {
  const table before = nested_clusters(arena, type);
  const table after = new_table(arena, type, EXTREMES, ROWS);
  br_reduction *self = begin_median(&before, INFINITY, 2);
  CHECK(make_pass(self, &before, parts));
  CHECK(!make_pass(self, &after, parts));
  CHECK(br_finish(self)->length == 1);
}

enum { KEYS_IN_ROW = 8192 };

static size_t keys_partitioned;

// The linker's --wrap sends the library's calls of `name` through here.
#define COUNT_KEYS_OF(name, key_type)                                                              \
  size_t real_##name(void *to, void *keys, size_t count, key_type limit) __asm__("__real_" #name); \
  size_t wrap_##name(void *to, void *keys, size_t count, key_type limit) __asm__("__wrap_" #name); \
  size_t wrap_##name(void *to, void *keys, size_t count, key_type limit) {                         \
    keys_partitioned += count;                                                                     \
    return real_##name(to, keys, count, limit);                                                    \
  }
COUNT_KEYS_OF(partition_32, int32_t)
COUNT_KEYS_OF(partition_64, int64_t)

static int64_t middle_of(int64_t a, int64_t b, int64_t c) {
  if (a > b) return b > c ? b : a > c ? c : a;
  return a > c ? a : b > c ? c : b;
}

// Follows quickselect's search for the least key, and makes each key that it samples one of the
// largest that are left. Partitions keep the order of the lower keys.
static void defeat_pivots(br_arena *arena, int64_t *keys) {
  static const size_t places[9] = {9, 101, 179, 37, 128, 211, 71, 151, 246};
  size_t *left = NEW_ARRAY(arena, size_t, KEYS_IN_ROW);
  for (size_t i = 0; i < KEYS_IN_ROW; i++) keys[left[i] = i] = 0;
  int64_t next = KEYS_IN_ROW;
  for (size_t count = KEYS_IN_ROW; count > 64;) {
    int64_t drawn[9];
    for (size_t i = 0; i < 9; i++) {
      int64_t *sampled = keys + left[count * places[i] >> 8];
      if (*sampled == 0) *sampled = next--;
      drawn[i] = *sampled;
    }
    for (size_t i = 0; i < 3; i++) {
      drawn[i] = middle_of(drawn[3 * i], drawn[3 * i + 1], drawn[3 * i + 2]);
    }
    const int64_t pivot = middle_of(drawn[0], drawn[1], drawn[2]);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
      if (keys[left[i]] <= pivot) left[kept++] = left[i];
    }
    count = kept;
  }
}

// How many times over the keys are partitioned to find the least, which is 0. A second rank,
// which is not its neighbour, keeps bucket select from doing the work.
static double partitions_for(br_arena *arena, const int64_t *given, dtype type) {
  key *keys = NEW_ARRAY(arena, int64_t, KEYS_IN_ROW);
  key *spare = NEW_ARRAY(arena, int64_t, KEYS_IN_ROW);
  key *found = NEW_ARRAY(arena, int64_t, 2);
  for (size_t i = 0; i < KEYS_IN_ROW; i++) set_key(keys, i, type, given[i]);
  keys_partitioned = 0;
  BY_KEYS(type, select_ranks, found, keys, spare, KEYS_IN_ROW, (uint32_t[]){0, 2}, 2);
  CHECK(key_at(found, 0, type) == 0);
  return (double)keys_partitioned / KEYS_IN_ROW;
}

static void bad_pivots_give_way_to_halving(br_arena *arena, dtype type) {
  int64_t *keys = NEW_ARRAY(arena, int64_t, KEYS_IN_ROW);
  defeat_pivots(arena, keys);
  const double partitions = partitions_for(arena, keys, type);
  // Fewer would mean that the pivots' places have changed, and this input is no longer hostile.
  CHECK(partitions > 5);
  // Six lopsided ones, and then one for each bit of the keys, which are below 2^14.
  CHECK(partitions <= 6 + 14);
}

static void repeated_keys_are_split_off(br_arena *arena, dtype type) {
  int64_t *keys = NEW_ZEROED(arena, int64_t, KEYS_IN_ROW);
  CHECK(partitions_for(arena, keys, type) <= 2);
}

int main(void) {
  const dtype types[] = {DTYPE_INT32, DTYPE_INT64};
  for (const dtype *type = types; type < types + COUNT_OF(types); type++) {
    br_arena *arena = new_arena();
    for (size_t parts = DIRECTLY; parts <= IN_PARTS; parts += IN_PARTS) {
      DESCRIBE("type %d, %zu parts", *type, parts);
      a_stream_takes_a_pass_for_16_bits(arena, *type, parts);
      weights_take_no_more_passes(arena, *type, parts);
      a_spoilt_sample_costs_one_pass(arena, *type, parts);
      with_no_memory_a_pass_still_gains_4_bits(arena, *type, parts);
      one_repeated_value_takes_one_pass(arena, *type, parts);
      data_that_changes_ends_the_passes(arena, *type, parts);
    }
    bad_pivots_give_way_to_halving(arena, *type);
    repeated_keys_are_split_off(arena, *type);
    br_free_arena(arena);
  }
}
