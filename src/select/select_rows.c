// Whole selections. Short rows are copied and mapped, and each long one goes through a reduction.
#include "core/reduction.h"
#include "select/bucket_select.h"
#include "select/quantile.h"
#include "sort/sort.h"

// With its spare buffer, a row of top-k up to this long stays in cache.
enum { LONGEST_COPIED_FOR_TOP_K = 8 * BATCH };

typedef br_reduction *begin_row(const br_call *call, const void *asked, double first, double width);

// Writes the results of a reduction of each row, as `blocks` parts of an output or two.
static const br_array *reduce_each_row(br_call *call, double row_count, begin_row *begin,
                                       const void *asked, size_t blocks) {
  const double width = call->length / row_count;
  if (!call->writes) return run_reduction(call, begin(call, asked, 0, width));
  call->arena = new_child_arena(call->arena);
  for (uint64_t index = 0; (double)index < row_count; index++) {
    const double row = (double)index;
    const br_array *results = reduce_rows(call, begin(call, asked, row * width, width),
                                          (int64_t)(row * width), (int64_t)width);
    for (uint32_t i = 0; i < MAX_OUTPUTS && results[i].data; i++) {
      const size_t run = results[i].length / blocks;
      for (size_t block = 0; block < blocks; block++) {
        br_write(i, ((double)block * row_count + row) * (double)run, run,
                 (double *)results[i].data + block * run);
      }
    }
    empty_arena(call->arena);
  }
  return NO_RESULTS;
}

typedef struct {
  br_query *query;
  size_t group_count;
  size_t channels;
} selection_asked;

static br_reduction *begin_row_selection(const br_call *call, const void *given, double first,
                                         double width) {
  (void)first;
  const selection_asked *asked = given;
  // Channels are counted whole, with no sample.
  return begin_selection(call->arena, asked->query, values_type(call), asked->group_count,
                         asked->channels, has_column(call, ROLE_WEIGHTS),
                         asked->channels > 1 ? INFINITY : width, call->max_cells, call->max_kept);
}

static const br_array *select_in_rows(br_call *call, double row_count, selection_asked asked) {
  if (row_count == 0) return NO_RESULTS;
  const double width = call->length / row_count;
  const size_t count = asked.query->count;
  if (call->defers || asked.channels > 1 || !copies_rows(width, count)) {
    return reduce_each_row(call, row_count, begin_row_selection, &asked, count);
  }
  br_map *map =
      prepare_selection(call->arena, asked.query, values_type(call), (size_t)width, row_count);
  map->blocks = count;
  map_items(call, map, 0, (int64_t)row_count);
  return one_result(call, map->outputs[0], count);
}

// The keys of one row of a few plain values, in order. Null for any other call.
static key *sort_at_once(const br_call *call) {
  const dtype type = values_type(call);
  const size_t count = (size_t)call->count;
  key *values = plain_values(call);
  if (!values || call->writes || count == 0 || count >= MIN_BUCKETED) return NULL;
  key *keys = spare_buffer(call);
  BY_KEYS(type, to_keys, keys, values, count, type);
  BY_KEYS(type, sort_keys, keys, key_address(keys, MIN_BUCKETED, type), count);
  return keys;
}

const br_array *br_quantiles(br_call *call, double row_count, const double *q, size_t q_count,
                             method rule, size_t group_count, size_t channels) {
  const dtype type = values_type(call);
  const key *sorted = q_count == 1 ? sort_at_once(call) : NULL;
  if (sorted && count_nans(plain_values(call), (size_t)call->count, type) == 0) {
    const quantile_rank at = rank_of_quantile(call->count, *q, rule);
    double *result = spare_buffer(call);
    *result = blend_keys(key_at(sorted, at.low, type), key_at(sorted, upper_rank(at), type),
                         at.weight, type);
    return one_result(call, result, 1);
  }
  br_query *query = quantile_query(call->arena, q, q_count, rule);
  return select_in_rows(call, row_count, (selection_asked){query, group_count, channels});
}

const br_array *br_nth_element(br_call *call, double row_count, double rank) {
  const dtype type = values_type(call);
  key *sorted = sort_at_once(call);
  if (sorted) {
    BY_KEYS(type, from_keys, plain_values(call), key_address(sorted, (size_t)rank, type), 1, type);
    return one_result(call, plain_values(call), 1);
  }
  return select_in_rows(call, row_count, (selection_asked){rank_query(call->arena, rank), 0, 1});
}

typedef struct {
  size_t k;
  bool largest;
  bool with_nan;
  dtype out_type;
} top_k_asked;

static br_reduction *begin_row_top_k(const br_call *call, const void *given, double first,
                                     double width) {
  (void)width;
  const top_k_asked *asked = given;
  return begin_top_k(call->arena, values_type(call), asked->out_type, asked->k, asked->largest,
                     asked->with_nan, (double)call->first_row + first);
}

const br_array *br_top_k(br_call *call, double row_count, size_t k, bool largest, bool with_nan,
                         dtype out_type) {
  if (row_count == 0) return NO_RESULTS;
  const double width = call->length / row_count;
  if (!call->writes || width > LONGEST_COPIED_FOR_TOP_K) {
    return reduce_each_row(call, row_count, begin_row_top_k,
                           &(top_k_asked){k, largest, with_nan, out_type}, 1);
  }
  br_map *map = prepare_top_k(call->arena, values_type(call), k, largest, (size_t)width, row_count);
  map->entries = k;
  map_items(call, map, 0, (int64_t)row_count);
  return NO_RESULTS;
}
