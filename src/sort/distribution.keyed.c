// Distribution by blocks, as distribution.h describes it.
#include "sort/distribution.h"

#include "core/arena.h"
#include "sort/radix.h"

enum {
  // Floats of both signs spend twelve of these bits on a float64's sign and exponent.
  TABLE_BITS = 18,
  // Larger blocks miss the cache less when gathered, and these still leave the buffers in L2.
  BUFFER_BYTES = 2048,
  BUFFER_KEYS = BUFFER_BYTES / sizeof(key),
  ALL_BUFFERS_BYTES = MAX_PARTS * BUFFER_BYTES,
  // Quicksort needs only a pass for each doubling of the distinct keys.
  MIN_DISTINCT = 32,
  // In so short a run, the next keys are prefetched while these are being moved.
  RUN = 128,
  STEP = 8,
};

// Static, which saves an addition for each key.
static uint8_t part_of_prefix[(1 << TABLE_BITS) + 1];

INLINE key *buffer_of(const distribution *self, size_t part) {
  return (key *)self->buffers + part * BUFFER_KEYS;
}

distribution *KEYED(new_distribution)(br_arena *arena, key *pool, size_t count, const key *sample,
                                      int unsplit_bits, size_t max_part) {
  const size_t size = sample_size(count);
  // Outliers would make the table coarse.
  const key lo = sample[OVERSAMPLING / 2];
  const key hi = sample[size - OVERSAMPLING / 2];
  const int shift = (int)max_size(shift_for(lo, hi, TABLE_BITS), unsplit_bits);
  const size_t most_sampled = (size_t)((uint64_t)max_part * size / max_size(count, 1));
  for (size_t i = most_sampled; i < size; i++) {
    if (sample[i] >> shift == sample[i - most_sampled] >> shift) return NULL;
  }

  distribution *self = NEW_ZEROED(arena, distribution, 1);
  // With room for indices, and for aligning them.
  char *buffers = br_alloc(arena, ALL_BUFFERS_BYTES * 1.5 + BUFFER_BYTES);
  self->buffers = buffers + -(uintptr_t)buffers % BUFFER_BYTES;
  const size_t max_blocks = count / BUFFER_KEYS;
  self->earlier = NEW_ARRAY(arena, uint32_t, max_blocks);
  self->pool = pool;
  self->covered = (interval){lo, hi};
  self->shift = shift;
  const size_t end = (size_t)span_of(lo >> shift, hi >> shift) + 1;
  for (size_t first = 0, i = OVERSAMPLING; first < end; i += OVERSAMPLING) {
    size_t after = i < size ? (size_t)span_of(lo >> shift, sample[i] >> shift) : end;
    // A prefix that is sampled again and again gets a part to itself.
    after += after == first;
    if (after < first) continue;
    const size_t part = self->part_count++;
    memset(part_of_prefix + first, (int)part, after - first);
    self->splitters[part] = (key)(((unsigned_key)(lo >> shift) + first) << shift);
    self->next[part] = buffer_of(self, part);
    first = after;
  }
  return self;
}

__attribute__((noinline)) static void find_prefixes(uint32_t *prefixes, const distribution *self,
                                                    const key *keys, size_t count) {
  const key lo = (key)self->covered.lo;
  const key hi = (key)self->covered.hi;
  const int shift = self->shift;
  const v128_t last = wasm_u32x4_splat(span_of(lo >> shift, hi >> shift));
  for (size_t i = 0; i < count; i += 4) {
    const quad four = quad_load(keys + i);
    const v128_t found = four_digits(keys + i, lo, shift) | quad_above(four, quad_splat(hi));
    const v128_t below = quad_above(quad_splat(lo), four);
    wasm_v128_store(prefixes + i, wasm_v128_andnot(wasm_u32x4_min(found, last), below));
  }
}

INLINE bool has_indices(const distribution *self) { return KEY_BITS == 64 && self->pooled_indices; }

// The buffers of the indices follow those of the keys.
INLINE uint32_t *index_beside(const key *buffered, char *buffers) {
  return (uint32_t *)(buffers + ALL_BUFFERS_BYTES + (size_t)((const char *)buffered - buffers) / 2);
}

// Puts a key in its buffer, and its index too unless `buffers` is null. Buffers are aligned, so an
// address tells whether one is full.
INLINE bool fills_buffer(distribution *self, uint32_t prefix, key one, char *buffers,
                         size_t index) {
  void **next = self->next + part_of_prefix[prefix];
  key *at = *next;
  *at = one;
  if (buffers) *index_beside(at, buffers) = index;
  *next = at + 1;
  return __builtin_expect((uintptr_t)(at + 1) % BUFFER_BYTES == 0, 0);
}

INLINE size_t fill(distribution *self, const key *keys, const uint32_t *prefixes, size_t count,
                   char *buffers) {
  const size_t first = self->arrived;
  size_t index = first;
  for (; index + STEP <= first + count; index += STEP, keys += STEP, prefixes += STEP) {
    UNROLL for (size_t j = 0; j < STEP; j++) {
      if (fills_buffer(self, prefixes[j], keys[j], buffers, index + j))
        return index + j + 1 - first;
    }
  }
  while (index < first + count && !fills_buffer(self, *prefixes++, *keys++, buffers, index++)) {
  }
  return index - first;
}

// Takes keys until one fills its buffer, and returns how many it took. Apart from its caller, it
// has enough registers.
__attribute__((noinline)) static size_t fill_buffers(distribution *self, const key *keys,
                                                     const uint32_t *prefixes, size_t count) {
  return has_indices(self) && self->buffers ? fill(self, keys, prefixes, count, self->buffers)
                                            : fill(self, keys, prefixes, count, NULL);
}

static void flush(distribution *self, size_t part) {
  const size_t block = self->pooled_blocks++;
  key *buffer = self->next[part] = buffer_of(self, part);
  memcpy((key *)self->pool + block * BUFFER_KEYS, buffer, BUFFER_BYTES);
  if (has_indices(self)) {
    memcpy(self->pooled_indices + block * BUFFER_KEYS, index_beside(buffer, self->buffers),
           BUFFER_KEYS * sizeof(uint32_t));
  }
  self->earlier[block] = self->latest[part];
  self->latest[part] = block;
  self->block_counts[part]++;
}

void KEYED(distribute)(distribution *self, const key *keys, const key *by, size_t count) {
  uint32_t prefixes[BLOCK];
  find_prefixes(prefixes, self, by, count);
  for (size_t done = 0; done < count;) {
    const size_t taken = fill_buffers(self, keys + done, prefixes + done, count - done);
    self->arrived += taken;
    done += taken;
    const size_t part = part_of_prefix[prefixes[done - 1]];
    if (self->next[part] == buffer_of(self, part + 1)) flush(self, part);
  }
}

__attribute__((noinline)) void KEYED(end_distribution)(distribution *self, br_arena *arena) {
  size_t room = 0;
#pragma clang loop vectorize(disable)
  for (size_t part = 0; part < self->part_count; part++) {
    room = max_size(room, ((size_t)self->block_counts[part] + 1) * BUFFER_KEYS);
  }
  self->gathered = NEW_ARRAY(arena, key, room);
  if (has_indices(self)) self->gathered_indices = NEW_ARRAY(arena, uint32_t, room);
}

distribution *KEYED(distribute_in_place)(br_arena *arena, key *keys, size_t count,
                                         bool keeps_indices) {
  const size_t size = sample_size(count);
  key *sample = NEW_ARRAY(arena, key, 2 * size);
  for (size_t i = 0; i < size; i++) sample[i] = keys[random_place(count)];
  KEYED(sort_keys)(sample, sample + size, size);
  size_t distinct = 1;
#pragma clang loop vectorize(disable)
  for (size_t i = 1; i < size; i++) distinct += sample[i - 1] != sample[i];
  if (distinct < MIN_DISTINCT && !keeps_indices) return NULL;
  distribution *self = KEYED(new_distribution)(
      arena, keys, count, sample, 0, keeps_indices ? max_stable_part(arena) : MAX_PART_KEYS);
  if (!self) return NULL;
  if (keeps_indices) self->pooled_indices = NEW_ARRAY(arena, uint32_t, count);
  for (size_t i = 0; i < count; i += RUN) {
    KEYED(distribute)(self, keys + i, keys + i, min_size(RUN, count - i));
  }
  KEYED(end_distribution)(self, arena);
  return self;
}

// For keys or indices, of `size` bytes each.
__attribute__((noinline)) static size_t gather(void *to, const distribution *self, size_t part,
                                               const void *pool, const void *buffer, size_t size) {
  const size_t blocks = self->block_counts[part];
  const size_t buffered = (size_t)((key *)self->next[part] - buffer_of(self, part));
  const size_t bytes = BUFFER_KEYS * size;
  memcpy((char *)to + blocks * bytes, buffer, buffered * size);
  for (size_t i = blocks, block = self->latest[part]; i-- > 0; block = self->earlier[block]) {
    memcpy((char *)to + i * bytes, (const char *)pool + block * bytes, bytes);
  }
  return blocks * BUFFER_KEYS + buffered;
}

size_t KEYED(gather_part)(const distribution *self, size_t part) {
  const key *buffer = buffer_of(self, part);
  if (has_indices(self)) {
    gather(self->gathered_indices, self, part, self->pooled_indices,
           index_beside(buffer, self->buffers), sizeof(uint32_t));
  }
  return gather(self->gathered, self, part, self->pool, buffer, sizeof(key));
}
