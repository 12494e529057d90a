// Indices from sorted packed keys.
#ifndef ARGSORT_H
#define ARGSORT_H

#include "sort/sort_key.h"
#include "sort/whole_rows.h"

// Writes the indices that sort each row. With `order` null, they overwrite the packed keys.
uint32_t *write_order(br_ordering *self, uint32_t *order);

#endif
