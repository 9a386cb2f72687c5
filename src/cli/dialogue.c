#include "src/cli/dialogue.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "runtime/base/number.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_ANSWER = 400 };

/* What people type or paste, and what it means to strtod. */
static const struct {
    const char *typed;
    char meant;
} spellings[] = {
    {",", '.'},  {"−", '-'},  {"–", '-'},      {"е", 'e'},      {"Е", 'e'},      {"\t", ' '},
    {"\r", ' '}, {"\n", ' '}, {"\u00A0", ' '}, {"\u202F", ' '}, {"\u2009", ' '}, {"\uFEFF", ' '},
};

static char next_character(const char **text)
{
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const size_t length = strlen(spellings[i].typed);
        if (strncmp(*text, spellings[i].typed, length) == 0) {
            *text += length;
            return spellings[i].meant;
        }
    }
    return *(*text)++;
}

/* A blank may only stand before a group of three digits, so that "1 2" is not taken for 12. */
static bool remove_thousands_blanks(char *text)
{
    char *to = text;
    for (const char *from = text; *from; from++) {
        if (*from != ' ')
            *to++ = *from;
        else if (!isdigit((unsigned char)to[-1]) || strspn(from + 1, "0123456789") != 3)
            return false;
    }
    *to = '\0';
    return true;
}

bool dialogue_read_number(const char *answer, double *value)
{
    char text[LONGEST_ANSWER + 1];
    size_t length = 0;
    while (*answer && length < LONGEST_ANSWER) {
        text[length] = next_character(&answer);
        length += length > 0 || text[length] != ' ';
    }
    while (length > 0 && text[length - 1] == ' ')
        length--;
    text[length] = '\0';
    if (*answer || !length || !remove_thousands_blanks(text) || text[strspn(text, "0123456789+-.eE")])
        return false;

    char *end;
    const double number = number_read(text, &end);
    if (*end || !isfinite(number))
        return false;
    *value = number;
    return true;
}

/* Control characters become blanks, so that a model cannot steer the terminal. */
static void print_text(double time, const char *text)
{
    fflush(stdout);
    fprintf(stderr, _("[time %s]"), number_exact(time).text);
    fputc(' ', stderr);
    for (; *text; text++)
        fputc((unsigned char)*text < ' ' || *text == '\x7F' ? ' ' : *text, stderr);
}

static void say(void *data, double time, const char *text, double value)
{
    (void)data;
    print_text(time, text);
    fprintf(stderr, " %s\n", number_short(value).text);
}

/* Reads a line, and shows it if no terminal has. Returns false at the end of the input, or after a signal. */
static bool read_answer(char **line, size_t *size)
{
    const bool on_terminal = isatty(STDIN_FILENO);
    const bool answered = getline(line, size, stdin) >= 0;
    if (answered)
        (*line)[strcspn(*line, "\r\n")] = '\0';
    if (!answered || !on_terminal)
        fprintf(stderr, "%s\n", answered ? *line : "");
    if (ferror(stdin))
        clearerr(stdin);
    return answered;
}

static bool ask(void *data, const Question *question, double *value)
{
    (void)data;
    char *line = NULL;
    size_t size = 0;
    bool answered = false;
    while (!answered) {
        print_text(question->time, question->text);
        fprintf(stderr, " [%s]: ", number_short(*value).text);
        fflush(stderr);
        if (!read_answer(&line, &size) || !line[strspn(line, " \t")])
            break;
        answered = dialogue_read_number(line, value);
        if (!answered)
            fprintf(stderr, "%s\n", _("That is not a number. Type one, or press Enter to keep the value shown."));
    }
    free(line);
    return answered;
}

Dialogue dialogue_on_console(void)
{
    return (Dialogue){.ask = ask, .say = say};
}
