// A bucket lookup table, for thresholds of any spacing: it leads from a value's bucket to the first
// threshold in that bucket.
//
// If the thresholds are few and spread well enough, the buckets divide their span evenly. Otherwise
// a value's offset from the middle threshold first picks a band on a logarithmic scale, so that
// heavy tails and outliers do not crowd the rest, and each band has as many buckets as thresholds.
// Either way, one vector comparison (two, in a long row) then finishes most searches.
#include "search/locator.h"

enum { SAMPLE_STEP = 64 };

typedef enum { BAND, BANDED_BUCKET, EVEN_BUCKET } place_kind;

INLINE void find_even_buckets(uint32_t *buckets, const locator *self, const key *reals,
                              size_t count) {
  const projection line = self->line;
  const v128_t magic = wasm_f32x4_splat(0x1p23F);
  const v128_t last = wasm_f32x4_splat((float)(self->bucket_count - 1));
  for (size_t i = 0; i < count; i += 8) {
    UNROLL for (size_t j = 0; j < 8; j += 4) {
      // In this order of operands, the clamps also remove NaN.
      const v128_t place =
          wasm_f32x4_pmax(wasm_f32x4_splat(0), wasm_f32x4_pmin(last, project(reals + i + j, line)));
      wasm_v128_store(buckets + i + j, wasm_f32x4_add(place, magic) ^ magic);
    }
  }
}

static void find_places(uint32_t *places, const locator *self, const key *reals, size_t count,
                        place_kind kind) {
  if (kind == EVEN_BUCKET) {
    find_even_buckets(places, self, reals, count);
    return;
  }
  const projection line = self->line;
  for (size_t i = 0; i < count; i += 4) {
    // The offset, as an unsigned integer in the same order. Adding zero turns -0 into 0.
    const v128_t bits = wasm_f32x4_add(project(reals + i, line), wasm_f32x4_splat(0));
    const v128_t offsets = bits ^ (wasm_i32x4_shr(bits, 31) | wasm_i32x4_splat(INT32_MIN));
    v128_t place = wasm_u32x4_shr(offsets, BAND_SHIFT);
    if (kind == BANDED_BUCKET) {
      // Each load has a band's first bucket and the next band's.
      const uint32_t *lookup = self->lookup;
      const v128_t a = wasm_v128_load64_lane(
          lookup + wasm_u32x4_extract_lane(place, 1),
          wasm_v128_load64_zero(lookup + wasm_u32x4_extract_lane(place, 0)), 1);
      const v128_t b = wasm_v128_load64_lane(
          lookup + wasm_u32x4_extract_lane(place, 3),
          wasm_v128_load64_zero(lookup + wasm_u32x4_extract_lane(place, 2)), 1);
      place = low_halves(a, b);
      const v128_t buckets = wasm_i32x4_sub(wasm_i32x4_shuffle(a, b, 1, 3, 5, 7), place);
      const v128_t part = wasm_i32x4_shl(offsets, 32 - BAND_SHIFT);
      place = wasm_i32x4_add(
          place, wasm_i32x4_shuffle(wasm_u64x2_extmul_low_u32x4(part, buckets),
                                    wasm_u64x2_extmul_high_u32x4(part, buckets), 1, 3, 5, 7));
    }
    wasm_v128_store(places + i, place);
  }
}

// Writes the first threshold of each place, and the end of the last. The result rises even if the
// thresholds do not, which keeps every search within bounds.
static void index_thresholds(const locator *self, uint32_t *starts, size_t place_count,
                             place_kind kind) {
  memset(starts, 0, (place_count + 1) * sizeof *starts);
  key reals[PADDED_BLOCK];
  uint32_t places[PADDED_BLOCK];
  // Bands only share out the buckets, so in a long row a sample will do for them.
  const bool samples = kind == BAND && self->count > MAX_IN_CACHE;
  for (size_t start = 0; start < self->count; start += samples ? SAMPLE_STEP : BLOCK) {
    const size_t length = samples ? 1 : min_size(BLOCK, self->count - start);
    KEYED(thresholds_to_reals)(self, reals, start, length, 0);
    find_places(places, self, reals, length, kind);
    for (size_t i = 0; i < length; i++) starts[places[i] + 1] = start + i + 1;
  }
  const v128_t zero = wasm_u32x4_splat(0);
  v128_t carried = zero;
  for (size_t i = 0; i <= place_count; i += 4) {
    v128_t four = wasm_v128_load(starts + i);
    four = wasm_u32x4_max(four, wasm_i32x4_shuffle(four, four, 0, 0, 1, 2));
    four =
        wasm_u32x4_max(wasm_u32x4_max(four, wasm_i32x4_shuffle(four, four, 0, 0, 0, 1)), carried);
    wasm_v128_store(starts + i, four);
    carried = wasm_i32x4_shuffle(four, four, 3, 3, 3, 3);
  }
}

// Whether few thresholds lie beyond the first comparison in their buckets. Repeats do not count,
// since no lookup table could part them.
static bool spreads_well(const locator *self) {
  const uint32_t *starts = self->lookup + BAND_WORDS;
  size_t crowded = 0;
  for (size_t bucket = 0; bucket < self->bucket_count; bucket++) {
    const uint32_t count = starts[bucket + 1] - starts[bucket];
    if (count < 4) continue;
    const key *first = self->thresholds + starts[bucket];
    if (first[0] != first[count - 1]) crowded += count - 3;
  }
  return crowded <= self->count / 16;
}

void KEYED(prepare_lookup)(locator *self) {
  const size_t count = self->count;
  const key *thresholds = self->thresholds;
  const bool floating = is_floating(self->type);
  uint32_t *starts = self->lookup + BAND_WORDS;
  self->bucket_count = EVEN_BUCKETS_EACH * count;
  self->even_buckets = count <= MAX_FOR_EVEN_BUCKETS &&
                       KEYED(fit_line)(&self->line, thresholds[0], thresholds[count - 1],
                                       self->bucket_count - 2, floating);
  if (self->even_buckets) {
    index_thresholds(self, starts, self->bucket_count, EVEN_BUCKET);
    self->even_buckets = spreads_well(self);
  }
  if (self->even_buckets) return;
  // This scale only keeps typical offsets within float32's range.
  KEYED(fit_line)
  (&self->line, thresholds[count / 2], thresholds[count - 1 - count / 8], 1, floating);
  index_thresholds(self, self->lookup, BANDS, BAND);
  const int thinning = count > MAX_IN_CACHE ? LARGE_BUCKET_BITS : 0;
  for (size_t i = 0; i <= BANDS; i++) self->lookup[i] >>= thinning;
  self->bucket_count = (count >> thinning) + 1;
  index_thresholds(self, starts, self->bucket_count, BANDED_BUCKET);
}

// Finishes the searches that passed every threshold that they probed.
static void search_crowded(const locator *self, uint32_t *ranks, const key *keys,
                           const uint32_t *buckets, uint32_t *rows, size_t count) {
  const uint32_t *starts = self->lookup + BAND_WORDS;
  const key *thresholds = self->thresholds;
  // A crowded bucket is mostly one repeated value, and then its last threshold decides.
  size_t open = 0;
  for (size_t i = 0; i < count; i++) {
    const uint32_t row = rows[i];
    const uint32_t end = starts[buckets[row] + 1];
    ranks[row] = end;
    if (end > 0 && thresholds[end - 1] > keys[row]) rows[open++] = row;
  }
  if (open == 0) return;
  uint32_t found[PADDED_BLOCK];
  uint32_t spans[PADDED_BLOCK];
  key sought[PADDED_BLOCK];
  uint32_t longest = 1;
  for (size_t i = 0; i < open + 3; i++) {
    const uint32_t row = rows[i < open ? i : 0];
    found[i] = starts[buckets[row]];
    spans[i] = ranks[row] - found[i];
    sought[i] = keys[row];
    longest = spans[i] > longest ? spans[i] : longest;
  }
  KEYED(bisect)(thresholds, found, spans, sought, open, longest);
  for (size_t i = 0; i < open; i++) ranks[rows[i]] = found[i];
}

// Writes the rows whose bits are clear, and returns their number. Usually there are few or none.
INLINE size_t list_unfinished(uint32_t *rows, uint8_t *finished, size_t count) {
  const uint64_t all = 0x0f0f0f0f0f0f0f0f;
  memcpy(finished + (count + 3) / 4, &all, sizeof all);
  uint32_t *next = rows;
  for (size_t start = 0; start < count; start += 32) {
    if (memcmp(finished + start / 4, &all, sizeof all) == 0) continue;
    for (size_t i = start; i < start + 32; i += 4) {
      const unsigned open = finished[i / 4] ^ 15;
      const v128_t four = wasm_i32x4_add(wasm_u32x4_splat(i), first_indices());
      wasm_v128_store(next, chosen_first(four, open, 4));
      next += __builtin_popcount(open);
    }
  }
  return (size_t)(next - rows);
}

void KEYED(locate_by_lookup)(const locator *self, uint32_t *ranks, const key *reals,
                             const key *keys, size_t count) {
  const key *thresholds = self->thresholds;
  const uint32_t *starts = self->lookup + BAND_WORDS;
  uint32_t buckets[PADDED_BLOCK];
  find_places(buckets, self, reals, count, self->even_buckets ? EVEN_BUCKET : BANDED_BUCKET);
  // As volatile, the buckets are not loaded as a vector only to be taken apart.
  const volatile uint32_t *bucket = buckets;
  for (size_t i = 0; i < count; i += 4) {
    UNROLL for (size_t j = 0; j < 4; j++)(ranks + i)[j] = starts[(bucket + i)[j]];
  }
  const size_t probed = self->count > MAX_IN_CACHE ? MAX_PROBED : 4;
  // For each four searches, a byte with a bit for each that is finished. Listing the others at
  // once would hold up later loads, behind stores whose addresses are not yet known.
  uint8_t finished[BLOCK / 4 + 8];
  for (size_t i = 0; i < count; i += 4) {
    v128_t above[4];
    const key *first[4];
    quad sought[4];
    UNROLL for (size_t j = 0; j < 4; j++) {
      first[j] = thresholds + ranks[i + j];
      sought[j] = quad_splat((keys + i)[j]);
      above[j] = quad_above(quad_load(first[j]), sought[j]);
    }
    if (probed > 4) {
      UNROLL for (size_t j = 0; j < 4; j++) {
        above[j] = wasm_i32x4_add(above[j], quad_above(quad_load(first[j] + 4), sought[j]));
      }
    }
    const v128_t bytes = mask_bytes(above[0], above[1], above[2], above[3]);
    const v128_t minus_above =
        wasm_i32x4_extadd_pairwise_i16x8(wasm_i16x8_extadd_pairwise_i8x16(bytes));
    const v128_t passed = wasm_i32x4_add(minus_above, wasm_u32x4_splat(probed));
    wasm_v128_store(ranks + i, wasm_i32x4_add(wasm_v128_load(ranks + i), passed));
    finished[i / 4] = (uint8_t)wasm_i32x4_bitmask(minus_above);
  }
  uint32_t crowded[PADDED_BLOCK];
  search_crowded(self, ranks, keys, buckets, crowded, list_unfinished(crowded, finished, count));
}
