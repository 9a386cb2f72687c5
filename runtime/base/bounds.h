/* These are the limits that the manual states. Input past one of them is refused with a message. */
#ifndef IMITAK_RUNTIME_BASE_BOUNDS_H
#define IMITAK_RUNTIME_BASE_BOUNDS_H

/* Fuzzing builds have smaller limits, so that the fuzzers can reach them. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
enum { MILLION = 200 };
#else
enum { MILLION = 1000000 };
#endif

enum {
    MAX_SOURCE_BYTES = 64 << 20,
    MAX_NESTING = 256,             /* Brackets, signs and powers may nest this deeply. */
    MAX_DEPTH = 64,                /* Includes may nest this deeply, and so may macro calls. */
    MAX_STATEMENTS = 10 * MILLION, /* They are counted after includes and macros are expanded. */
    MAX_VALUES = 100 * MILLION,    /* All arrays and delay lines together may hold this many. */
    MAX_LABELS = MILLION,          /* All named ranges together may list this many. */
    MAX_PARTS = MILLION / 4,       /* Subranges and exceptions may cut the equations into this many more parts. */
    MAX_RANK = 8,

    /* Macros that are called by macros may add MAX_NESTED_STATEMENTS statements in all, and MAX_NESTED_EACH more for
     * each statement that the user wrote. */
    MAX_NESTED_STATEMENTS = MILLION / 4,
    MAX_NESTED_EACH = 100,
};

#define MAX_STEPS 0x1p53

#endif
