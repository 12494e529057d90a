// Plans and partials: bytes that hold no pointer, and end in a checksum.
//
// A reader trusts nothing. It fails with FAULT_DAMAGED at the first byte that is missing or out of
// range, so that its caller needs no checks between reads.
#ifndef MESSAGE_H
#define MESSAGE_H

#include "core/arena.h"
#include "core/lanes.h"

// No count of rows is larger, so counts are exact as doubles and their sums cannot wrap around.
#define MAX_ROWS ((uint64_t)1 << 53)

typedef struct {
  br_arena *arena;
  uint8_t *bytes;
  size_t length;
  size_t capacity;
} writer;

// Small numbers take few bytes.
void put_number(writer *to, uint64_t number);
void put_bytes(writer *to, const void *bytes, size_t count);
void put_interval(writer *to, interval keys);
// Each is written as its difference from the one before, so neighbours that are alike take a byte,
// and a run of equal ones two or so.
void put_counts(writer *to, const uint64_t *counts, size_t count);
// Ends the message.
br_array *seal(writer *to);

typedef struct {
  const uint8_t *next;
  const uint8_t *end;
} reader;

uint64_t hash_bytes(const uint8_t *bytes, size_t count);
reader unseal(const uint8_t *bytes, size_t count);
uint64_t take_number(reader *from, uint64_t most);
// The bytes stay in the message, and may be unaligned.
const void *take_bytes(reader *from, size_t count, size_t size);
void take_into(reader *from, void *target, size_t bytes);
// NO_KEYS, or ends that are keys of the type's width.
interval take_interval(reader *from, dtype type);
// Adds to `counts`, and returns the sum of what it added, which is at most `most` unless that is
// UINT64_MAX.
uint64_t take_counts(reader *from, uint64_t *counts, size_t count, uint64_t most);

INLINE size_t bytes_left(const reader *from) { return (size_t)(from->end - from->next); }

INLINE void expect(bool condition) {
  if (!condition) br_fail(FAULT_DAMAGED, ROLE_VALUES, 0);
}

#endif
