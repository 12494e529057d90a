// A sliding order statistic in rank space. The held values are sorted once. A window is then a set
// of ranks, cache in a hierarchical bitset (a 64-ary tree), and a cursor follows the quantile by
// successor and predecessor queries.
#include "rolling/slide.h"

#include "core/lanes.h"
#include "rolling/blend_two.h"
#include "select/quantile.h"
#include "sort/sort.h"

// A bit for each rank. Each further level has a bit for each word of the one before that is not
// zero, so that no gap takes long to cross.
enum { LEVELS = 5 };
typedef uint64_t *rank_set[LEVELS];

INLINE void toggle(rank_set set, uint32_t rank) {
  for (size_t level = 0; level < LEVELS; level++, rank /= 64) {
    uint64_t *word = set[level] + rank / 64;
    const uint64_t bit = 1ULL << rank % 64;
    if ((*word ^= bit) & ~bit) return;
  }
}

// The nearest member above `rank`, or below it. There must be one.
INLINE uint32_t neighbour(rank_set set, uint32_t rank, bool above) {
  size_t level = 0;
  uint64_t word;
  for (;; level++, rank /= 64) {
    word = set[level][rank / 64] & (above ? ~1ULL << rank % 64 : ~(~0ULL << rank % 64));
    if (word) break;
  }
  for (rank /= 64;; word = set[--level][rank]) {
    rank = 64 * rank + (above ? __builtin_ctzll(word) : 63 - __builtin_clzll(word));
    if (level == 0) return rank;
  }
}

void rank_held(br_rolling *self) {
  br_arena *arena = self->arena;
  const size_t held = self->held;
  self->order = NEW_ARRAY(arena, uint32_t, held);
  void *mark = br_mark(arena);
  float *keys = br_alloc(arena, (double)held * key_size(self->real_type));
  const void *reals = self->values;
  if (self->real_type == DTYPE_FLOAT32) {
    for (size_t i = 0; i < held; i++) keys[i] = (float)self->values[i];
    reals = keys;
  }
  self->numbers = held - BY_KEYS(self->real_type, to_keys, keys, reals, held, self->real_type);
  BY_KEYS(self->real_type, order_keys, arena, self->order, keys, held);
  br_release(arena, mark);
  self->ranks = NEW_ARRAY(arena, uint32_t, held);
  for (size_t rank = 0; rank < held; rank++) self->ranks[self->order[rank]] = rank;
}

// Where the quantile lies among `count` values.
typedef struct {
  uint32_t count, rank;
  double weight;
} position;

// A window's count wanders slowly, so a direct-mapped cache of this size holds its positions.
enum { CACHED_POSITIONS = 64 };

void answer_by_sliding(const br_rolling *self, double q) {
  const br_rolling held = *self;
  rank_set set;
  for (size_t level = 0, words = held.held; level < LEVELS; level++) {
    words = words / 64 + 1;
    set[level] = NEW_ZEROED(held.arena, uint64_t, words);
  }
  // With this last member, every other has one above it.
  toggle(set, held.held);
  row_range window = {held.windows->start, held.windows->start};
  uint32_t cursor = 0;
  uint32_t below = 0;  // Members below the cursor.
  uint32_t count = 0;  // Members that are not missing; those that are come last.
  position cache[CACHED_POSITIONS] = {0};
  for (size_t i = 0; i < held.ready; i++) {
    for (; window.end < held.windows[i].end; window.end++) {
      const uint32_t rank = held.ranks[window.end];
      toggle(set, rank);
      count += rank < held.numbers;
      below += rank < cursor;
    }
    for (; window.start < held.windows[i].start; window.start++) {
      const uint32_t rank = held.ranks[window.start];
      toggle(set, rank);
      count -= rank < held.numbers;
      below -= rank < cursor;
    }
    if (count < held.min_count) {
      held.answers[i] = NAN;
      continue;
    }
    position *at = cache + count % CACHED_POSITIONS;
    if (at->count != count) {
      const quantile_rank rank = rank_of_quantile(count, q, held.rule);
      *at = (position){count, (uint32_t)rank.low, rank.weight};
    }
    const uint32_t wanted = at->rank;
    const double weight = at->weight;
    for (; below > wanted; below--) cursor = neighbour(set, cursor, false);
    for (bool member = set[0][cursor / 64] >> cursor % 64 & 1; below < wanted || !member;
         member = true) {
      below += member;
      cursor = neighbour(set, cursor, true);
    }
    // No branch could foresee whether the count is even.
    const uint32_t next =
        cursor + ((neighbour(set, cursor, true) - cursor) & -(uint32_t)(weight > 0));
    // Adding 0 turns -0 into 0.
    const double low = held.values[held.order[cursor]] + 0.0;
    const double high = held.values[held.order[next]];
    const pairs both = {wasm_f64x2_splat(low), wasm_f64x2_splat(high), wasm_f64x2_splat(weight)};
    if (!blend_two(held.answers + i, both)) held.answers[i] = blend(low, high, weight);
  }
}
