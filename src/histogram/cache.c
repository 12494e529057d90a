// A direct-mapped cache, whose arena is emptied as a whole.
#include "histogram/cache.h"

enum {
  SLOT_BITS = 8,
  MAX_PREPARED = 512,
  MAX_BYTES = 8 << 20,
  MAX_CACHED_BINS = 1 << 18,
  // Bins that may serve many calls are tuned for this many values, or else for any number.
  FEW_VALUES = 256,
};

typedef struct {
  uint64_t words[3];
  prepared_bins bins;
} entry;

typedef struct {
  entry entries[1 << SLOT_BITS];
  size_t prepared;
} cache;

prepared_bins cached_bins(br_call *call, bins_key key, dtype type, prepare_bins *prepare,
                          void *context) {
  // A deferred call's bins must outlast the next calls.
  if (call->defers || key.bins > MAX_CACHED_BINS)
    return prepare(context, call->arena, call->length);
  const bool is_few = call->length <= FEW_VALUES;
  key.options = key.options << 8 | type << 1 | is_few;
  uint64_t words[3];
  memcpy(words, &key, sizeof words);
  if (!call->cache_arena) call->cache_arena = new_child_arena(call->home);
  if (!call->cache) call->cache = NEW_ZEROED(call->cache_arena, cache, 1);
  cache *self = call->cache;
  const uint64_t odd = 0x9e3779b97f4a7c15;
  // Serial numbers, which are in `lo`, count up; so their last bits keep them apart.
  const uint64_t hash = ((words[1] * odd ^ words[2]) * odd >> (64 - SLOT_BITS)) +
                        (fabs(key.lo) < 0x1p31 ? (uint64_t)(int32_t)key.lo : 0);
  entry *found = self->entries + hash % (1 << SLOT_BITS);
  if (found->bins.mapper && found->words[0] == words[0] && found->words[1] == words[1] &&
      found->words[2] == words[2])
    return found->bins;
  // If `prepare` fails, what it leaves behind is cleared too.
  call->is_cache_full = true;
  found->bins = prepare(context, call->cache_arena, is_few ? FEW_VALUES : INFINITY);
  memcpy(found->words, words, sizeof words);
  call->is_cache_full =
      ++self->prepared > MAX_PREPARED || arena_bytes(call->cache_arena) > MAX_BYTES;
  return found->bins;
}
