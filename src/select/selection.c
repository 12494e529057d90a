// The reduction that selects from rows too long to copy: Floyd-Rivest sampling where rows can be
// drawn, then the counting passes of radix select until every rank is found.
#include "core/reduction.h"
#include "select/floyd_rivest.h"
#include "select/radix_select.h"

// The digits of a sum of ordinary weights.
enum { USUAL_WIDTH = 6 };

// A filter is so quick that the cost of each read would show in shorter batches.
enum { PASS_BATCH = 2 * BATCH };

typedef struct {
  br_reduction base;
  double max_buckets;
  double max_kept;
  size_t passes;  // Those that have ended.
  br_arena *pass_arena;
  sample drawn;
  counting_pass pass;
  target_set search;
} selection;

// Gives a counting pass that lacks only its key ranges.
__attribute__((noinline)) static counting_pass *start_pass(selection *self, size_t channels) {
  empty_arena(self->pass_arena);
  self->pass = (counting_pass){.arena = self->pass_arena,
                               .type = self->base.base.type,
                               .group_count = self->base.group_count,
                               .channels = channels,
                               .weighted = self->base.has_weights};
  return &self->pass;
}

static void open_pass(selection *self) {
  br_reduction *base = &self->base;
  open_counting_pass(&self->pass, base->expected_rows);
  base->sample_rows = 0;
  base->batch_rows = self->pass.narrow_values ? count_table_batch(base->base.type) : PASS_BATCH;
  base->partial_cells = 0;
  for (size_t i = 0; i < self->pass.range_count; i++) {
    const key_range *each = self->pass.ranges + i;
    base->partial_cells += each->shift >= 0 ? (double)each->capacity : 1;
  }
}

// With no sample to go by, the first pass is a histogram of all the keys.
static void cover_all_keys(selection *self, size_t channels) {
  counting_pass *first = start_pass(self, channels);
  const size_t count = self->search.group_count;
  const size_t buckets = (size_t)fmax(2, fmin(MAX_BUCKETS, self->max_buckets / (double)count));
  first->range_count = count;
  first->ranges = NEW_ARRAY(first->arena, key_range, count);
  for (uint32_t group = 0; group < count; group++) {
    first->ranges[group] = counting_range(number_keys(first->type), group, buckets);
  }
  open_pass(self);
}

static void feed(br_reduction *base, const rows *batch) {
  selection *self = (selection *)base;
  if (base->sample_rows == 0) {
    add_to_counting_pass(&self->pass, batch);
    return;
  }
  sample *drawn = &self->drawn;
  const dtype type = drawn->type;
  const size_t count = min_size(batch->count, base->sample_rows - drawn->count);
  drawn->nans += BY_KEYS(type, to_keys, key_address(drawn->keys, drawn->count, type), batch->values,
                         count, type);
  if (drawn->weights) memcpy(drawn->weights + drawn->count, batch->weights, count * sizeof(double));
  drawn->count += count;
}

static bool end_pass(br_reduction *base) {
  selection *self = (selection *)base;
  target_set *search = &self->search;
  if (base->sample_rows > 0) {
    counting_pass *first = start_pass(self, 1);
    first->counts_gaps = true;
    if (first->weighted) thin_by_weight(&self->drawn);
    choose_ranges_from_sample(first, &self->drawn, search->query, base->expected_rows);
    open_pass(self);
    return true;
  }
  flush_counting_pass(&self->pass);
  const bool spares = base->spares_messages && base->group_count == 0;
  self->passes++;
  if (!search->totals) {
    start_radix_select(search, &self->pass);
  } else if (!refine_candidates(search, &self->pass)) {
    if (base->watches) br_fail(FAULT_CHANGED, ROLE_VALUES, 0);
    // Another thread is writing to the values. Any answer will do, but the call must end.
    return false;
  }
  if (search->candidate_count == 0) return false;
  // Wider sums get fewer buckets, to fit a message, but only twice, to keep the bound on passes.
  const size_t width = max_size(USUAL_WIDTH, spares && self->passes <= 2 ? search->span.width : 0);
  choose_ranges(start_pass(self, 1), search, self->max_buckets * USUAL_WIDTH / (double)width,
                self->max_kept, spares && self->passes == 1 ? (double)base->pass.rows : 0);
  open_pass(self);
  return true;
}

static void finish(br_reduction *base) {
  const target_set *search = &((selection *)base)->search;
  const dtype type = search->type;
  if (search->query->q) {
    const size_t groups = search->group_count;
    const double count = (double)search->query->count * (double)groups;
    base->results[0] = (br_array){NEW_ARRAY(search->arena, double, count), (size_t)count};
    blend_found(search, base->results[0].data, groups);
    return;
  }
  key *value = NEW_ARRAY(search->arena, int64_t, 1);
  set_key(value, 0, type, search->found[0]);
  BY_KEYS(type, from_keys, value, value, 1, type);
  base->results[0] = (br_array){value, 1};
}

static void write_plan(const br_reduction *base, writer *plan) {
  put_ranges(plan, &((const selection *)base)->pass);
}

static void read_plan(br_reduction *base, reader *plan) {
  selection *self = (selection *)base;
  self->pass_arena = new_child_arena(base->base.arena);
  take_ranges(plan, start_pass(self, 1));
  open_pass(self);
}

static void write_partial(br_reduction *base, writer *partial) {
  put_pass_counts(partial, &((selection *)base)->pass);
}

static void merge(br_reduction *base, reader *partial, uint64_t row_count) {
  take_pass_counts(partial, &((selection *)base)->pass, row_count);
}

static const steps selection_steps = {.size = sizeof(selection),
                                      .weights_do = &WEIGHTS_REPEAT,
                                      .feed = feed,
                                      .end_pass = end_pass,
                                      .finish = finish};

const codec selection_codec = {.name = "selection",
                               .steps = &selection_steps,
                               .write_plan = write_plan,
                               .read_plan = read_plan,
                               .write_partial = write_partial,
                               .merge = merge};

static bool selects_by_count_table(dtype type, double row_count) {
  return !is_floating(type) && count_table_pays(type, row_count);
}

br_reduction *begin_selection(br_arena *arena, br_query *query, dtype type, size_t group_count,
                              size_t channels, bool weighted, double row_count, double max_buckets,
                              double max_kept) {
  selection *self = new_reduction(arena, &selection_steps, type, row_count);
  self->base.group_count = group_count;
  self->base.has_weights = weighted;
  // A bucket's sum of weights takes a few counters as a rule, and at worst one for every place.
  self->max_buckets = weighted ? fmin(max_buckets / 4, 4 * MAX_BUCKETS) : max_buckets;
  self->max_kept = weighted ? max_kept / 2 : max_kept;
  self->pass_arena = new_child_arena(arena);
  self->search = (target_set){
      .arena = arena, .type = type, .query = query, .group_count = max_size(group_count, channels)};
  if (query->q) ascending_order(query);
  if (group_count > 0 || isinf(row_count) ||
      (!weighted && selects_by_count_table(type, row_count))) {
    cover_all_keys(self, channels);
    // A rank may lie among the NaNs, which only a gap counts.
    self->pass.counts_gaps = !query->q;
    return &self->base;
  }
  // Thinning leaves a part of a weighted sample.
  const size_t size = self->base.sample_rows = sample_size(row_count) * (weighted ? 4 : 1);
  self->drawn = (sample){
      .type = type, .keys = NEW_ARRAY(arena, int64_t, size), .rows_each = row_count / (double)size};
  if (weighted) self->drawn.weights = NEW_ARRAY(arena, double, size);
  return &self->base;
}
