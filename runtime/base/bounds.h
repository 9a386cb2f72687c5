/* The limits that the manual states. Input past one of them is refused with a message. */
#ifndef IMITAK_BASE_BOUNDS_H
#define IMITAK_BASE_BOUNDS_H

enum {
    MAX_SOURCE_BYTES = 64 << 20,
    MAX_NESTING = 256,         /* of brackets, signs and powers */
    MAX_DEPTH = 64,            /* of includes, and of macro calls */
    MAX_STATEMENTS = 10000000, /* after includes and macros are expanded */
    MAX_VALUES = 100000000,    /* in all arrays and delay lines */
    MAX_RANK = 8,
};

#define MAX_STEPS 0x1p53

#endif
