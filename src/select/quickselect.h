// Selection among keys that are all in memory.
#ifndef QUICKSELECT_H
#define QUICKSELECT_H

#include "core/lanes.h"

// Writes the keys of the given ascending ranks. Overwrites `keys` and `spare`, of equal size.
DECLARE_KEYED(void, select_ranks, key *out, key *keys, key *spare, size_t count,
              const uint32_t *ranks, size_t rank_count);
// The same for each row, with `spare` as long as one. For one rank or two neighbours, the rows may
// be floats instead, which is quicker if they are long: only a few then have to be made keys.
DECLARE_KEYED(void, select_in_rows, key *out, key *rows, key *spare, size_t row_count, size_t width,
              const uint32_t *ranks, size_t rank_count, bool are_floats);

#endif
