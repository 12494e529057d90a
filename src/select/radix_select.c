#include "select/radix_select.h"

#include "select/weighted_targets.h"

// A range of one key is the answer to its targets. Any other is left for the next pass.
static void add_candidate(target_set *self, candidate_range reached) {
  if (reached.target_count == 0) return;
  if (reached.keys.lo < reached.keys.hi) {
    self->candidates[self->candidate_count++] = reached;
    return;
  }
  for (size_t i = 0; i < reached.target_count; i++) {
    self->found[reached.first_target + i] = reached.keys.lo;
  }
}

// Splits a candidate range into consecutive parts, each with the targets that fall in it.
typedef struct {
  candidate_range whole;
  uint64_t before;  // The keys in the parts so far.
} range_splitter;

static candidate_range split_off(target_set *self, range_splitter *from, interval keys,
                                 uint64_t count) {
  candidate_range *rest = &from->whole;
  candidate_range part = {keys, rest->group, count, rest->first_target, 0};
  while (rest->target_count > 0 && self->ranks[rest->first_target] < from->before + count) {
    self->ranks[rest->first_target++] -= from->before;
    rest->target_count--;
    part.target_count++;
  }
  from->before += count;
  return part;
}

static void refine_by_buckets(target_set *self, candidate_range whole, const key_range *counted) {
  const uint64_t *buckets = counted->store;
  const uint64_t bucket_width = (uint64_t)1 << counted->shift;
  const interval seen = counted->seen;
  range_splitter cut = {whole, 0};
  for (size_t bucket = 0; bucket < counted->capacity && cut.whole.target_count > 0; bucket++) {
    if (cut.before + buckets[bucket] <= self->ranks[cut.whole.first_target]) {
      cut.before += buckets[bucket];
      continue;
    }
    const int64_t lo = (int64_t)((uint64_t)counted->keys.lo + bucket * bucket_width);
    const bool is_last = bucket + 1 == counted->capacity;
    const int64_t hi = is_last ? counted->keys.hi : (int64_t)((uint64_t)lo + bucket_width - 1);
    const interval keys = {lo > seen.lo ? lo : seen.lo, hi < seen.hi ? hi : seen.hi};
    add_candidate(self, split_off(self, &cut, keys, buckets[bucket]));
  }
}

static void select_among_kept(target_set *self, candidate_range whole, key *kept) {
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

static parts buckets_of(const counting_pass *pass, const key_range *counted) {
  return (parts){counted->store, counted->capacity, pass->sums, counted->first_slot};
}

static void refine_by_range(target_set *self, candidate_range whole, const counting_pass *pass,
                            size_t index) {
  const key_range *looked = pass->ranges + index;
  if (whole.target_count == 0) return;
  if (looked->shift >= 0) {
    if (pass->sums) rank_by_weight(self, whole, buckets_of(pass, looked));
    refine_by_buckets(self, whole, looked);
  } else if (whole.count > looked->capacity) {
    add_candidate(self, whole);
  } else if (pass->sums) {
    select_kept_by_weight(self, whole, looked->store, looked->weights);
  } else {
    select_among_kept(self, whole, looked->store);
  }
}

// All the keys of a group, which are `count` in those parts, with its targets.
static candidate_range whole_group(target_set *self, uint32_t group, uint64_t count, parts all) {
  const size_t first = self->target_count;
  if (all.sums) {
    list_weighted_targets(self, group, all);
  } else {
    list_targets(self, group, count);
  }
  return (candidate_range){number_keys(self->type), group, count, first,
                           self->target_count - first};
}

// The first pass over one group, whose key ranges may leave gaps.
static void refine_among_gaps(target_set *self, const counting_pass *first) {
  const interval numbers = number_keys(self->type);
  const size_t last = first->range_count;
  uint64_t total = 0;
  for (size_t slot = 0; slot <= 2 * last; slot++) total += first->tallies[slot];
  const parts all = {first->tallies, 2 * last + 1, first->sums, 0};
  range_splitter cut = {whole_group(self, 0, total - first->nans, all), 0};
  if (all.sums) rank_by_weight(self, cut.whole, all);
  for (size_t i = 0; i <= last; i++) {
    const key_range *next = first->ranges + i;
    const uint64_t in_gap = first->tallies[2 * i] - (i == last ? first->nans : 0);
    if (in_gap > 0) {
      // Unsigned, since a forged partial may put keys where none can be.
      const interval gap = {i > 0 ? (int64_t)((uint64_t)next[-1].keys.hi + 1) : numbers.lo,
                            i < last ? (int64_t)((uint64_t)next->keys.lo - 1) : numbers.hi};
      add_candidate(self, split_off(self, &cut, gap, in_gap));
    }
    if (i == last) break;
    refine_by_range(self, split_off(self, &cut, next->keys, count_in_range(first, i)), first, i);
  }
  // Only a query of one rank can lie past the numbers.
  if (cut.whole.target_count > 0 && first->nans > 0) self->found[0] = numbers.hi + 1;
}

void start_radix_select(target_set *self, const counting_pass *first) {
  allocate_targets(self);
  if (first->sums) allocate_weighted_targets(self, span_of_histogram(first->sums));
  if (first->counts_gaps) {
    refine_among_gaps(self, first);
    return;
  }
  for (uint32_t group = 0; group < self->group_count; group++) {
    const parts all = buckets_of(first, first->ranges + group);
    refine_by_range(self, whole_group(self, group, count_in_range(first, group), all), first,
                    group);
  }
}

bool refine_candidates(target_set *self, const counting_pass *latest) {
  const size_t count = self->candidate_count;
  for (size_t i = 0; i < count; i++) {
    if (count_in_range(latest, i) != self->candidates[i].count) return false;
  }
  const candidate_range *looked =
      alloc_copy(latest->arena, self->candidates, count * sizeof *looked);
  self->candidate_count = 0;
  for (size_t i = 0; i < count; i++) refine_by_range(self, looked[i], latest, i);
  return true;
}

// However many candidate ranges share a pass, each is narrowed by at least this factor.
enum { MIN_BUCKETS = 16 };

// Where partials cross a network, a range gets buckets in proportion to its share of the rows:
// SHARES for all of them. A million rows fill nearly all of those, so more rows add few bytes.
enum { SHARES = 1 << 18, MIN_SHARES = 256 };

void choose_ranges(counting_pass *next, const target_set *self, double max_buckets, double max_kept,
                   double all_rows) {
  const double candidate_count = (double)self->candidate_count;
  const double buckets = fmax(MIN_BUCKETS, fmin(MAX_BUCKETS, max_buckets / candidate_count));
  double keys = 0;
  for (size_t i = 0; i < self->candidate_count; i++) keys += (double)self->candidates[i].count;
  // Keeping few keys takes less memory than a histogram of them.
  const double kept = keys <= max_kept ? keys : fmax(buckets, max_kept / candidate_count);
  next->range_count = self->candidate_count;
  next->ranges = NEW_ARRAY(next->arena, key_range, self->candidate_count);
  for (size_t i = 0; i < self->candidate_count; i++) {
    const candidate_range each = self->candidates[i];
    const double count = (double)each.count;
    const bool by_shares = all_rows > SHARES;
    const double shares = by_shares ? fmax(MIN_SHARES, count / all_rows * SHARES) : buckets;
    next->ranges[i] = count <= kept && !by_shares
                          ? keeping_range(each.keys, each.group, (size_t)each.count)
                          : counting_range(each.keys, each.group, (size_t)fmin(buckets, shares));
  }
}
