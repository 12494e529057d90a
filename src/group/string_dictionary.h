// Dictionary encoding of Arrow's strings. Codes are given in order of first appearance.
#ifndef STRING_DICTIONARY_H
#define STRING_DICTIONARY_H

#include "binrank.h"

typedef struct {
  const uint8_t *bytes;
  uint32_t length;
} byte_span;

// Entries of four words are views. Those of one or two are offsets, one more than the strings, of
// which the first is where the only buffer starts.
typedef struct {
  const uint32_t *entries;
  size_t entry_words;
  const byte_span *buffers;
  size_t buffer_count;
} string_batch;

typedef struct string_dictionary string_dictionary;
// For a column of so many rows. `seed` is random.
string_dictionary *new_string_dictionary(br_arena *arena, size_t rows, uint32_t seed);
// Writes each string's code, or -1 where `present` (a byte for each, or null) is 0. Returns how
// many strings are known, or -1 if one lies outside the buffers.
int32_t encode_strings(string_dictionary *self, int32_t *codes, const uint8_t *present,
                       string_batch of, size_t count);

#endif
