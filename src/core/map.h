// A map gives each item of the input its own results. An item is one value, or one row of a tensor.
// It is a struct that starts with a br_map.
#ifndef MAP_H
#define MAP_H

#include "core/call.h"

typedef struct br_map br_map;

// `filtered` is not compacted, and has `width` rows for each item.
typedef void map_step(br_map *self, br_batch *batch, rows *filtered, size_t items);

enum { MAX_OUTPUTS = 2 };

struct br_map {
  br_operation base;
  map_step *apply;
  size_t width;
  size_t capacity;  // The most items in a batch.
  // Each output is `blocks` parts, with `entries` for each item. Several blocks are float64.
  size_t blocks;
  size_t entries;
  // The results of the latest batch. `apply` may point them at the batch's own columns.
  void *outputs[MAX_OUTPUTS];
};

// A zeroed struct of `size` bytes. `cost` is the elements that an item takes up, in or out: a batch
// has as many of the `items` as stay in cache, and at least one.
void *new_map(br_arena *arena, size_t size, map_step *apply, dtype type, size_t width, double cost,
              double items);

// Applies it to some of the call's items. If the call writes, their outputs go to br_write.
void map_items(br_call *call, br_map *self, int64_t first, int64_t count);

#endif
