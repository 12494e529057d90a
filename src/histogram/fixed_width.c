// histogramFixedWidth and its bins: equal bins, of which the first and last take all that lies
// beyond.
#include "histogram/cache.h"
#include "histogram/counting.h"
#include "histogram/edges.h"
#include "search/searches.h"

// A float edge may round onto or past an end, and the ends come first: the lower before the upper.
static void clamp_to_ends(const bin_mapper *mapper, bound lo, bound hi) {
  const dtype type = mapper->type;
  if (is_narrow_float(type)) {
    lo = (bound){as_float32_edge(lo.nearest), 0};
    hi = (bound){as_float32_edge(hi.nearest), 0};
  }
  int64_t first;
  int64_t last;
  BY_KEYS(type, threshold_of, &first, type, lo, true);
  BY_KEYS(type, threshold_of, &last, type, hi, false);
  key *thresholds = mapper->thresholds;
  for (size_t i = mapper->threshold_count; i-- > 0 && key_at(thresholds, i, type) > last;) {
    set_key(thresholds, i, type, last);
  }
  for (size_t i = 0; i < mapper->threshold_count && key_at(thresholds, i, type) < first; i++) {
    set_key(thresholds, i, type, first);
  }
}

typedef struct {
  range ends;
  uint32_t bins;
  dtype type;
} fixed_width;

static prepared_bins prepare(void *context, br_arena *arena, double value_count) {
  const fixed_width *asked = context;
  const uint32_t bins = asked->bins;
  bin_mapper *mapper = new_mapper(arena, asked->type, bins - 1);
  mapper->bins = mapper->nan_slot = bins;
  if (is_floating(asked->type)) {
    void *mark = br_mark(arena);
    double *edges = NEW_ARRAY(arena, double, bins + 1);
    equal_edges(edges, asked->ends, bins);
    add_edges(mapper, edges + 1, bins - 1, DTYPE_FLOAT64, false, is_narrow_float(asked->type));
    br_release(arena, mark);
    clamp_to_ends(mapper, lower_end(asked->ends), upper_end(asked->ends));
  } else {
    add_exact_equal_edges(mapper, asked->ends, bins);
  }
  return (prepared_bins){.mapper = complete_mapper(mapper, value_count)};
}

static const bin_mapper *mapper_for(br_call *call, fixed_width asked, bool as_tensorflow) {
  const range ends = asked.ends;
  if (as_tensorflow && call->writes)
    return tensorflow_bins_mapper(call->arena, asked.type, ends.lo, ends.hi, asked.bins);
  if (as_tensorflow)
    return tensorflow_mapper(call->arena, asked.type, ends.lo,
                             ends.hi / asked.bins - ends.lo / asked.bins, asked.bins);
  if (ends.rests) return prepare(&asked, call->arena, call->length).mapper;
  return cached_bins(call, (bins_key){ends.lo, ends.hi, asked.bins, 0}, asked.type, prepare, &asked)
      .mapper;
}

// Up to this many values, one table of counters is quicker than several.
enum { MAX_COUNTED_AT_ONCE = 128 };

// Int32 counts of the call's plain values, or null if one of them is NaN.
static int32_t *count_at_once(const br_call *call, const bin_mapper *mapper) {
  uint32_t *slots = spare_buffer(call);
  int32_t *counts = NEW_ZEROED(call->arena, int32_t, mapper->nan_slot + 1);
  find_slots(mapper, slots, plain_values(call), (size_t)call->count);
  for (size_t i = 0; i < (size_t)call->count; i++) counts[slots[i]]++;
  return counts[mapper->nan_slot] == 0 ? counts : NULL;
}

const br_array *br_histogram_fixed_width(br_call *call, double lo, double hi, const double *rests,
                                         uint32_t bins, bool as_tensorflow, dtype index_type) {
  br_arena *arena = call->arena;
  const bin_mapper *mapper =
      mapper_for(call, (fixed_width){{lo, hi, rests}, bins, values_type(call)}, as_tensorflow);
  if (plain_values(call) && call->count <= MAX_COUNTED_AT_ONCE && !call->writes &&
      index_type == DTYPE_INT32) {
    int32_t *counts = count_at_once(call, mapper);
    if (counts) return one_result(call, counts, bins);
  }
  if (!call->writes)
    return run_reduction(call,
                         begin_histogram(arena, mapper, NULL, 0, false, index_type, call->length));
  map_items(call, prepare_slots(arena, mapper, index_type, false, true, call->length), 0,
            call->count);
  return NO_RESULTS;
}
