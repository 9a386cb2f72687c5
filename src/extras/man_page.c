#include "src/extras/extras.h"

#include "src/command/options.h"
#include "stdlib/builtin.h"

static const char opening[] =
    ".TH IMITAK 1 \"\" \"" PACKAGE_STRING "\" \"User Commands\"\n"
    ".SH NAME\n"
    "imitak \\- simulate IMITAK and DYNAMO models\n"
    ".SH SYNOPSIS\n"
    ".B imitak\n"
    "[\\fICOMMAND\\fR] [\\fIMODEL\\fR] [\\fIOPTION\\fR]...\n"
    ".SH DESCRIPTION\n"
    "Runs models of levels and rates, queues and aggregates, written in the IMITAK spelling (\\fI.imt\\fR) or as\n"
    "DYNAMO cards (\\fI.dyn\\fR), and models from Vensim (\\fI.mdl\\fR) and Stella (\\fI.stmx\\fR, \\fI.xmile\\fR).\n"
    "With no command it runs the model, and with no arguments it opens the REPL.\n"
    "A model named \\fB\\-\\fR is read from standard input.\n"
    "Results go to standard output, and everything else to standard error.\n";

static const char closing[] =
    ".SH EXIT STATUS\n"
    ".TP\n0\nDone.\n"
    ".TP\n1\nA fault in the model, its data, the run or a write; or the run was interrupted.\n"
    ".TP\n2\nA wrong call.\n"
    ".SH ENVIRONMENT\n"
    ".TP\n.BR LANGUAGE \", \" LC_ALL \", \" LC_MESSAGES \", \" LANG\n"
    "Choose English, Russian or Ukrainian messages.\n"
    "Numbers in models, CSV and JSON do not follow them.\n"
    ".SH EXAMPLES\n"
    ".EX\n"
    "imitak model.imt \\-\\-set DT=0.1 \\-o report.html\n"
    "imitak study model.imt \\-\\-runs 1000 \\-\\-final\n"
    "imitak fit model.imt \\-\\-match SICK=school.csv:Sick \\-\\-free BETA=0.5:5\n"
    "imitak help SMOOTH\n"
    ".EE\n"
    ".SH SEE ALSO\n"
    "The manual and the examples are installed in \\fIshare/doc/imitak\\fR.\n";

/* Characters outside ASCII are left to man, which reads UTF-8. */
static void print_text(const char *text)
{
    fputs("\\&", stdout);
    for (; *text; text++)
        if (*text == '\\')
            fputs("\\e", stdout);
        else if (*text == '-')
            fputs("\\-", stdout);
        else
            putchar(*text == '\n' ? ' ' : *text);
}

static void print_entry(const char *bold, const char *italic, const char *meaning)
{
    fputs(".TP\n\\fB", stdout);
    print_text(bold);
    if (italic) {
        fputs(" \\fI", stdout);
        print_text(italic);
    }
    puts("\\fR");
    print_text(meaning);
    putchar('\n');
}

static void print_option(Arena *arena, const OptionRow *row)
{
    const char *takers = NULL;
    for (CommandId command = 0; command < COMMAND_COUNT; command++)
        if (option_is_for(row, command))
            takers =
                arena_printf(arena, "%s%s%s", takers ? takers : "", takers ? ", " : "", command_rows[command].name);
    print_entry(options_spelling(arena, row), row->value, arena_printf(arena, "%s (%s)", row->help, takers));
}

void extras_man_page(Arena *arena)
{
    fputs(opening, stdout);
    puts(".SH COMMANDS");
    for (const CommandRow *row = command_rows; row < command_rows + COMMAND_COUNT; row++)
        print_entry(row->name, row->operand, row->help);
    puts(".SH OPTIONS");
    for (const OptionRow *row = option_rows; row->name; row++)
        print_option(arena, row);
    puts(".SH FUNCTIONS");
    for (const Family *const *family = builtin_families; *family; family++) {
        printf(".SS %s\n", (*family)->title);
        for (size_t i = 0; i < (*family)->count; i++)
            print_entry(builtin_usage(arena, &(*family)->builtins[i]), NULL, (*family)->builtins[i].help);
    }
    fputs(closing, stdout);
}
