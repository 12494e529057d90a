// Typed allocation from an arena. binrank.h has the functions that the host uses too.
#ifndef ARENA_H
#define ARENA_H

#include "binrank.h"

#if defined(__has_feature)
#define IS_SANITIZED __has_feature(address_sanitizer)
#elif defined(__SANITIZE_ADDRESS__)
#define IS_SANITIZED 1
#else
#define IS_SANITIZED 0
#endif

// The count is a double or 64 bits wide, so that no product of lengths can wrap around before it is
// checked. Converting from a double costs more than the rest of an allocation.
#define BYTES_OF(type, count)                                     \
  _Generic((count), double                                        \
           : whole_bytes((double)(count) * sizeof(type)), default \
           : (uint64_t)(count) * sizeof(type))
#define NEW_ARRAY(arena, type, count) ((type *)alloc_bytes(arena, BYTES_OF(type, count)))
#define NEW_ZEROED(arena, type, count) ((type *)alloc_zeroed(arena, BYTES_OF(type, count)))

// Anything that is no size becomes one that is refused.
uint64_t whole_bytes(double bytes);

br_arena *new_arena(void);
void empty_arena(br_arena *arena);
// Fails at once if this many more bytes would pass the limit on memory.
void reserve_bytes(const br_arena *arena, double bytes);
double arena_bytes(const br_arena *arena);

void *alloc_bytes(br_arena *arena, uint64_t bytes);
void *alloc_zeroed(br_arena *arena, uint64_t bytes);
void *alloc_copy(br_arena *arena, const void *bytes, size_t count);

// For memory that is released out of turn, such as a pass's. It is freed with its parent.
br_arena *new_child_arena(br_arena *parent);

#endif
