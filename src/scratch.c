// The basics of scratch memory.
#include "lanes.h"

extern char heap_base __asm__("__heap_base");

void *scratch_start(void) { return &heap_base; }

void fill_bytes(void *bytes, int value, size_t count) { memset(bytes, value, count); }
