/* Turns one line, or one card's joined body, into tokens. It takes what a word processor makes of signs and quotes. It
 * reports nothing: a character that it does not know becomes a token too, because the line may yet prove to be a title. */

%top{
#include "grammar/nodes.h"
#include "runtime/base/bounds.h"
#include "runtime/base/memory.h"

#define YY_DECL static int next_token(void *yyscanner)
#define YY_FATAL_ERROR(message) ((void)yy_fatal_error, memory_exhausted())
}

%option reentrant prefix="imitak_yy" outfile="lex.yy.c"
%option 8bit never-interactive nodefault warn
%option noyywrap noinput nounput nounistd

%s PLOT

TAIL       [\x80-\xBF]
CHARACTER  [^\x80-\xFF]|[\x80-\xFF]{TAIL}*
BLANK      [ \t\f\v\r\n\x1A]|\xC2\xA0|\xE2\x80[\x80-\x8B\xAF]|\xE2\x81\x9F|\xE3\x80\x80|\xEF\xBB\xBF

/* A letter is anything past ASCII but punctuation and mathematical signs. reader_name makes the exact test. */
LATIN_1    \xC2[\xAA\xAD\xB2\xB3\xB5\xB9\xBA]|\xC3[\x80-\x96\x98-\xB6\xB8-\xBF]
THREE      [\xE0\xE1\xE4-\xEE]{TAIL}{2}|\xE2[\x82-\x85\xB0-\xB7]{TAIL}|\xE3[\x81-\xBF]{TAIL}|\xEF[\x80-\xBA\xBC-\xBF]{TAIL}
FOREIGN    {LATIN_1}|[\xC4-\xDF]{TAIL}|{THREE}|[\xF0-\xF4]{TAIL}{3}
LETTER     [A-Za-z_$]|{FOREIGN}
WORD       {LETTER}({LETTER}|[0-9]|("'"|"’"){FOREIGN})*

MINUS      "-"|"−"|"–"|"—"|"‑"|"‐"
EXPONENT   ([Ee]|"Е"|"е")("+"|{MINUS})?[0-9]+

/* Typographic quotes are three bytes that open with \xE2\x80, and guillemets two that open with \xC2. */
OPEN_QUOTE "“"|"”"|"„"
IN_QUOTES  [^"\xE2]|\xE2[^\x80]|\xE2\x80[^\x9C\x9D]
IN_ANGLES  [^\xC2]|\xC2[^\xBB]

%%

{BLANK}+                                 ;
"#"(.|\n)*                               return TOKEN_COMMENT;

{WORD}                                   |
`([^`]|``)*`                             return TOKEN_NAME;
"."{WORD}                                return TOKEN_INDEX;
([0-9]+"."?[0-9]*|"."[0-9]+){EXPONENT}?  return TOKEN_NUMBER;

\"[^"]*\"                                |
{OPEN_QUOTE}{IN_QUOTES}*("”"|"“"|\")     |
"«"{IN_ANGLES}*"»"                       return TOKEN_TEXT;
\"[^"]*                                  |
{OPEN_QUOTE}{IN_QUOTES}*                 |
"«"{IN_ANGLES}*                          return TOKEN_OPEN_TEXT;

<PLOT>"="[ \t]*([^ \t\x80-\xFF]|[\x80-\xFF]{TAIL}*) return TOKEN_SYMBOL;

{MINUS}">"|"→"                           return TOKEN_ARROW;
{MINUS}                                  return '-';
"×"|"·"|"⋅"|"∙"|"∗"                      return '*';
"÷"                                      return '/';
"**"                                     return '^';
"<="|"≤"                                 return TOKEN_LESS_EQUAL;
">="|"≥"                                 return TOKEN_GREATER_EQUAL;
"=="                                     return TOKEN_EQUAL;
"!"/"=="                                 return TOKEN_INVALID; /* As any ! is, this is made a token after a name. */
"<>"|"!="|"≠"                            return TOKEN_UNEQUAL;
[+*/^<>=(),:]                            return yytext[0];

{CHARACTER}                              return TOKEN_INVALID;

%%

void scanner_open(Reader *reader)
{
    if (yylex_init(&reader->scanner))
        memory_exhausted();
}

void scanner_close(Reader *reader)
{
    yylex_destroy(reader->scanner);
}

void scanner_scan(Reader *reader, uint32_t start, uint32_t end, bool plot, Tokens *tokens)
{
    struct yyguts_t *yyg = reader->scanner;
    char *copy = reader_copy(reader, reader->text + start, end - start);
    YY_BUFFER_STATE buffer = yy_scan_buffer(copy, end - start + 2, yyg);
    BEGIN(plot ? PLOT : INITIAL);
    size_t depth = 0;
    for (int kind; (kind = next_token(yyg));) {
        /* The parser stops at the limit of nesting, so what lies well past it need not be kept. */
        depth += kind == '(';
        const bool too_deep = depth > 2 * (size_t)MAX_NESTING;
        depth -= kind == ')' && depth;
        if (too_deep)
            continue;
        const uint32_t at = start + (uint32_t)(yytext - copy);
        VEC_PUSH(reader->scratch, *tokens, (Token){kind, at, at + (uint32_t)yyleng});
    }
    yy_delete_buffer(buffer, yyg);
}
