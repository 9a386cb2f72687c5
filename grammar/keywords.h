/* Every word of the language, in one table. The readers, the printer, the compiler of schemes, completion and syntax
 * colouring all take their words from it. None is reserved: a word counts only in its place. */
#ifndef IMITAK_GRAMMAR_KEYWORDS_H
#define IMITAK_GRAMMAR_KEYWORDS_H

#include "runtime/base/text.h"

typedef enum { LANGUAGE_ENGLISH, LANGUAGE_RUSSIAN, LANGUAGE_UKRAINIAN, LANGUAGE_COUNT } Language;

typedef enum {
    PLACE_STATEMENT, /* The word is the type that opens a line. */
    PLACE_CARD,      /* It is a type that only the DYNAMO spelling knows. */
    PLACE_INDEX,     /* It is a time index, after a name and a point. */
    PLACE_EXCEPTION, /* It follows the left side of a definition, or the members of a range. */
    PLACE_OPERATOR,  /* It is an operator in an expression of the IMITAK spelling. */
    PLACE_CLAUSE,    /* It stands before `=` in a statement of a scheme. */
    PLACE_VALUE,     /* It is a value that a clause or a link takes. */
    PLACE_UNIT,      /* It follows the date of a calendar. */
    PLACE_METHOD,    /* It names a method of integration. */
} KeywordContext;

typedef enum {
    KEYWORD_NONE,

    /* These stand in PLACE_STATEMENT. */
    KEYWORD_LEVEL,
    KEYWORD_RATE,
    KEYWORD_AUXILIARY,
    KEYWORD_INITIAL,
    KEYWORD_CONSTANT,
    KEYWORD_TABLE,
    KEYWORD_LASTING_CONSTANT,
    KEYWORD_LASTING_TABLE,
    KEYWORD_SPEC,
    KEYWORD_DIM,
    KEYWORD_FOR,
    KEYWORD_PRINT,
    KEYWORD_PLOT,
    KEYWORD_SECTION_END,
    KEYWORD_RUN,
    KEYWORD_EDIT,
    KEYWORD_MACRO,
    KEYWORD_PRIVATE,
    KEYWORD_END,
    KEYWORD_INCLUDE,
    KEYWORD_CALENDAR,
    KEYWORD_RANGE,
    KEYWORD_METHOD,
    KEYWORD_UNITS,
    KEYWORD_ASSERT,
    KEYWORD_NOTE,
    KEYWORD_CONTINUE,
    KEYWORD_TYPE, /* It is also a clause of SET. */
    KEYWORD_ATTRIBUTE,
    KEYWORD_MEMORY,
    KEYWORD_RESOURCE,
    KEYWORD_SOURCE,
    KEYWORD_SET,
    KEYWORD_ONSTART,
    KEYWORD_TALLY,
    KEYWORD_FINISH,
    KEYWORD_AGGREGATE,
    KEYWORD_SERVE,
    KEYWORD_ASSEMBLE,
    KEYWORD_RECEIVE,
    KEYWORD_FAIL,
    KEYWORD_PROCESS,
    KEYWORD_ACTIVITY,
    KEYWORD_LINK,
    KEYWORD_INPUTS,
    KEYWORD_OUTPUTS,

    /* These stand in PLACE_CARD. */
    KEYWORD_OPTION,
    KEYWORD_EXTERNAL,
    KEYWORD_BOXCAR,
    KEYWORD_NOISE,

    /* These stand in PLACE_INDEX, and must keep the order of TimeIndex. */
    KEYWORD_K,
    KEYWORD_KL,
    KEYWORD_J,
    KEYWORD_JK,

    /* This stands in PLACE_EXCEPTION. */
    KEYWORD_EXCEPT,

    /* These stand in PLACE_OPERATOR. */
    KEYWORD_AND,
    KEYWORD_OR,
    KEYWORD_NOT,

    /* These stand in PLACE_CLAUSE. */
    KEYWORD_INTERVAL,
    KEYWORD_START,
    KEYWORD_SIGNAL_COUNT,
    KEYWORD_BATCH,
    KEYWORD_OUTPUT,
    KEYWORD_WHEN,
    KEYWORD_SERVERS,
    KEYWORD_CAPACITY,
    KEYWORD_FULL,
    KEYWORD_DISCIPLINE,
    KEYWORD_PRIORITY,
    KEYWORD_PREEMPT,
    KEYWORD_FROM,
    KEYWORD_UPTIME,
    KEYWORD_REPAIR,
    KEYWORD_DELAY,
    KEYWORD_PATIENCE,
    KEYWORD_USE,
    KEYWORD_KEEP,
    KEYWORD_NEXT,
    KEYWORD_ARRIVAL_RATE,
    KEYWORD_UNTIL,
    KEYWORD_ELSE,
    KEYWORD_LEAVE,
    KEYWORD_MATCH,
    KEYWORD_HOLD,
    KEYWORD_FREE,
    KEYWORD_OVERTIME,
    KEYWORD_WORK,

    /* These stand in PLACE_VALUE. */
    KEYWORD_ENVIRONMENT,
    KEYWORD_LOSE,
    KEYWORD_BLOCK,
    KEYWORD_FIFO,
    KEYWORD_LIFO,
    KEYWORD_RANDOM,
    KEYWORD_RESUME,
    KEYWORD_RESTART,

    /* These stand in PLACE_UNIT. */
    KEYWORD_DAY,
    KEYWORD_WEEK,
    KEYWORD_MONTH,
    KEYWORD_YEAR,

    /* These stand in PLACE_METHOD, and must keep the order of Method. */
    KEYWORD_EULER,
    KEYWORD_RK2,
    KEYWORD_RK4,

    KEYWORD_COUNT,
} Keyword;

/* A keyword's first row has its usual spellings, and later rows have its synonyms. */
typedef struct {
    Keyword keyword;
    KeywordContext place;
    const char *words[LANGUAGE_COUNT]; /* A language that has no word of its own has NULL. */
} KeywordRow;

/* The table ends with a row of KEYWORD_NONE. */
extern const KeywordRow keyword_rows[];

/* Returns the keyword that has this key (from text_key) in this place, or KEYWORD_NONE. */
Keyword keyword_find(KeywordContext place, const char *key);

/* The result is never NULL: Ukrainian falls back on Russian, and Russian on English. */
const char *keyword_word(Keyword keyword, Language language);

/* Returns the language of the first word that has this key, so that a message can use the same language. Returns
 * English if no word has it. */
Language keyword_language(const char *key);

/* Tells whether a statement of this type may hold blanks on a card. */
bool keyword_is_free_form(Keyword keyword);

/* Offers every word of a place as the correction of a misspelt one. */
void keyword_offer(KeywordContext place, Nearest *nearest, Arena *arena);

#endif
