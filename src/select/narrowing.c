#include "select/narrowing.h"

#include "select/weighing.h"

// Settles the targets of a region of one key, and leaves any other open.
static void reach_region(narrowing *self, region reached) {
  if (reached.target_count == 0) return;
  if (reached.keys.lo < reached.keys.hi) {
    self->open[self->open_count++] = reached;
    return;
  }
  for (size_t i = 0; i < reached.target_count; i++) {
    self->found[reached.first_target + i] = reached.keys.lo;
  }
}

// Deals a region's targets out to its consecutive parts.
typedef struct {
  region whole;
  uint64_t before;  // The keys in the parts so far.
} dealer;

static region deal(narrowing *self, dealer *from, interval keys, uint64_t count) {
  region *rest = &from->whole;
  region part = {keys, rest->group, count, rest->first_target, 0};
  while (rest->target_count > 0 && self->ranks[rest->first_target] < from->before + count) {
    self->ranks[rest->first_target++] -= from->before;
    rest->target_count--;
    part.target_count++;
  }
  from->before += count;
  return part;
}

static void narrow_by_cells(narrowing *self, region whole, const window *counted) {
  const uint64_t *cells = counted->store;
  const uint64_t cell_width = (uint64_t)1 << counted->shift;
  const interval seen = counted->seen;
  dealer cut = {whole, 0};
  for (size_t cell = 0; cell < counted->capacity && cut.whole.target_count > 0; cell++) {
    if (cut.before + cells[cell] <= self->ranks[cut.whole.first_target]) {
      cut.before += cells[cell];
      continue;
    }
    const int64_t lo = (int64_t)((uint64_t)counted->keys.lo + cell * cell_width);
    const bool is_last = cell + 1 == counted->capacity;
    const int64_t hi = is_last ? counted->keys.hi : (int64_t)((uint64_t)lo + cell_width - 1);
    const interval keys = {lo > seen.lo ? lo : seen.lo, hi < seen.hi ? hi : seen.hi};
    reach_region(self, deal(self, &cut, keys, cells[cell]));
  }
}

static void select_among_kept(narrowing *self, region whole, key *kept) {
  const dtype type = self->type;
  void *mark = br_mark(self->arena);
  uint32_t *ranks = NEW_ARRAY(self->arena, uint32_t, whole.target_count);
  key *keys = NEW_ARRAY(self->arena, int64_t, whole.target_count);
  key *spare = br_alloc(self->arena, (double)whole.count * (double)key_size(type));
  for (size_t i = 0; i < whole.target_count; i++) {
    ranks[i] = (uint32_t)self->ranks[whole.first_target + i];
  }
  BY_KEYS(type, select_ranks, keys, kept, spare, (size_t)whole.count, ranks, whole.target_count);
  for (size_t i = 0; i < whole.target_count; i++) {
    self->found[whole.first_target + i] = key_at(keys, i, type);
  }
  br_release(self->arena, mark);
}

static parts cells_of(const sieve *pass, const window *counted) {
  return (parts){counted->store, counted->capacity, pass->sums, counted->first_slot};
}

static void narrow_by_window(narrowing *self, region whole, const sieve *pass, size_t index) {
  const window *looked = pass->windows + index;
  if (whole.target_count == 0) return;
  if (looked->shift >= 0) {
    if (pass->sums) rank_by_weight(self, whole, cells_of(pass, looked));
    narrow_by_cells(self, whole, looked);
  } else if (whole.count > looked->capacity) {
    reach_region(self, whole);
  } else if (pass->sums) {
    weigh_kept(self, whole, looked->store, looked->weights);
  } else {
    select_among_kept(self, whole, looked->store);
  }
}

void aim(narrowing *self, uint32_t group, uint64_t total) {
  const size_t first = self->target_count;
  br_goal *goal = self->goal;
  self->totals[group] = total;
  if (!goal->q) {
    self->ranks[self->target_count++] = goal->rank;
  } else if (total > 0) {
    uint32_t *places = self->places + 2 * goal->count * group;
    self->target_count = list_ranks(self->ranks, first, places, goal, total);
  }
}

// All the keys of a group, which are `count` in those parts, with its targets.
static region whole_group(narrowing *self, uint32_t group, uint64_t count, parts all) {
  const size_t first = self->target_count;
  if (all.sums) {
    aim_at_parts(self, group, all);
  } else {
    aim(self, group, count);
  }
  return (region){number_keys(self->type), group, count, first, self->target_count - first};
}

// The first pass over one group, whose windows may leave gaps.
static void narrow_among_gaps(narrowing *self, const sieve *first) {
  const interval numbers = number_keys(self->type);
  const size_t last = first->window_count;
  uint64_t total = 0;
  for (size_t slot = 0; slot <= 2 * last; slot++) total += first->tallies[slot];
  const parts all = {first->tallies, 2 * last + 1, first->sums, 0};
  dealer cut = {whole_group(self, 0, total - first->nans, all), 0};
  if (all.sums) rank_by_weight(self, cut.whole, all);
  for (size_t i = 0; i <= last; i++) {
    const window *next = first->windows + i;
    const uint64_t in_gap = first->tallies[2 * i] - (i == last ? first->nans : 0);
    if (in_gap > 0) {
      // Unsigned, since a false partial may put keys where none can be.
      const interval gap = {i > 0 ? (int64_t)((uint64_t)next[-1].keys.hi + 1) : numbers.lo,
                            i < last ? (int64_t)((uint64_t)next->keys.lo - 1) : numbers.hi};
      reach_region(self, deal(self, &cut, gap, in_gap));
    }
    if (i == last) break;
    narrow_by_window(self, deal(self, &cut, next->keys, count_in_window(first, i)), first, i);
  }
  // Only a goal of one rank can lie past the numbers.
  if (cut.whole.target_count > 0 && first->nans > 0) self->found[0] = numbers.hi + 1;
}

void make_room(narrowing *self) {
  const double targets = most_targets(self);
  self->totals = NEW_ARRAY(self->arena, uint64_t, self->group_count);
  self->places = NEW_ARRAY(self->arena, uint32_t, targets);
  self->ranks = NEW_ARRAY(self->arena, uint64_t, targets);
  self->found = NEW_ZEROED(self->arena, int64_t, targets);
  self->open = NEW_ARRAY(self->arena, region, targets);
}

void start_narrowing(narrowing *self, const sieve *first) {
  make_room(self);
  if (first->sums) start_weighing(self, scale_of_ledger(first->sums));
  if (first->counts_gaps) {
    narrow_among_gaps(self, first);
    return;
  }
  for (uint32_t group = 0; group < self->group_count; group++) {
    const parts all = cells_of(first, first->windows + group);
    narrow_by_window(self, whole_group(self, group, count_in_window(first, group), all), first,
                     group);
  }
}

bool narrow_further(narrowing *self, const sieve *latest) {
  const size_t count = self->open_count;
  for (size_t i = 0; i < count; i++) {
    if (count_in_window(latest, i) != self->open[i].count) return false;
  }
  const region *looked = alloc_copy(latest->arena, self->open, count * sizeof *looked);
  self->open_count = 0;
  for (size_t i = 0; i < count; i++) narrow_by_window(self, looked[i], latest, i);
  return true;
}

void blend_found(const narrowing *self, double *out, size_t stride) {
  const br_goal *goal = self->goal;
  for (size_t group = 0; group < self->group_count; group++) {
    const uint64_t total = self->totals[group];
    const uint32_t *places = self->places + 2 * goal->count * group;
    for (size_t i = 0; i < goal->count; i++) {
      const double rank = fractional_rank((double)total, goal->q[i], goal->rule);
      out[i * stride + group] = total == 0
                                    ? NAN
                                    : blend_keys(self->found[places[2 * i]],
                                                 self->found[places[2 * i + 1]], rank, self->type);
    }
  }
}

// However many regions share a pass, each is narrowed by at least this factor.
enum { FEWEST_CELLS = 16 };

// With a cell for each of so many shares of the rows, a part of a million rows has a few in nearly
// every cell, so more rows add few bytes. The next pass then finds few enough keys to keep.
enum { SHARES = 1 << 18, FEWEST_SHARES = 256 };

void choose_windows(sieve *next, const narrowing *self, double most_cells, double most_kept,
                    double all_rows) {
  const double open_count = (double)self->open_count;
  const double cells = fmax(FEWEST_CELLS, fmin(MAX_DIGITS, most_cells / open_count));
  double keys = 0;
  for (size_t i = 0; i < self->open_count; i++) keys += (double)self->open[i].count;
  // Keeping few keys takes less memory than counting their digits.
  const double kept = keys <= most_kept ? keys : fmax(cells, most_kept / open_count);
  next->window_count = self->open_count;
  next->windows = NEW_ARRAY(next->arena, window, self->open_count);
  for (size_t i = 0; i < self->open_count; i++) {
    const region each = self->open[i];
    const double count = (double)each.count;
    const bool by_shares = all_rows > SHARES;
    const double shares = by_shares ? fmax(FEWEST_SHARES, count / all_rows * SHARES) : cells;
    next->windows[i] = count <= kept && !by_shares
                           ? keeping_window(each.keys, each.group, (size_t)each.count)
                           : counting_window(each.keys, each.group, (size_t)fmin(cells, shares));
  }
}
