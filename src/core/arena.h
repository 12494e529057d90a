// Typed allocation from an arena. binrank.h has the functions that the host uses too.
#ifndef ARENA_H
#define ARENA_H

#include "binrank.h"

// The count is a double, so that no product of lengths can wrap around before it is checked.
#define NEW_ARRAY(arena, type, count) ((type *)br_alloc(arena, (double)(count) * sizeof(type)))
#define NEW_ZEROED(arena, type, count) ((type *)alloc_zeroed(arena, (double)(count) * sizeof(type)))

br_arena *br_new_arena(void);
void empty_arena(br_arena *arena);
// Fails at once if this many more bytes would pass the limit on memory.
void br_reserve(const br_arena *arena, double bytes);
double br_arena_bytes(const br_arena *arena);

void *alloc_zeroed(br_arena *arena, double bytes);
void *alloc_copy(br_arena *arena, const void *bytes, size_t count);

// For memory that is released out of turn, such as a pass's. It is freed with its parent.
br_arena *new_child_arena(br_arena *parent);

#endif
