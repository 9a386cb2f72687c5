/* Completion for bash. Where the function offers nothing, bash completes the names of files. */
#include "src/extras/extras.h"

#include "src/command/options.h"
#include "src/session/topics.h"

#include <string.h>

static void print_command_names(const char *separator)
{
    for (CommandId command = 0; command < COMMAND_COUNT; command++)
        printf("%s%s", command ? separator : "", command_rows[command].name);
}

static void print_value_case(const char *command, const OptionRow *row)
{
    printf("    %s:--%s) ", command, row->name);
    if (strchr(row->value, '|')) {
        fputs("words='", stdout);
        for (const char *at = row->value; *at; at++)
            putchar(*at == '|' ? ' ' : *at);
        puts("' ;;");
    } else {
        puts(strcmp(row->value, "FILE") == 0 ? ";;" : "compopt +o default 2>/dev/null ;;");
    }
}

static void print_cases(CommandId command)
{
    const char *name = command_rows[command].name;
    printf("    %s:-) words='", name);
    for (const OptionRow *row = option_rows; row->name; row++)
        if (option_is_for(row, command))
            printf("--%s ", row->name);
    puts("' ;;");
    for (const OptionRow *row = option_rows; row->name; row++)
        if (option_is_for(row, command) && row->value)
            print_value_case(name, row);
}

void extras_bash_completion(Arena *arena)
{
    fputs("# bash completion for imitak\n"
          "_imitak() {\n"
          "    local word=$2 before=$3 command=run words='' typed\n"
          "    for typed in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do\n"
          "        case $typed in ",
          stdout);
    print_command_names("|");
    puts("|optimize) command=${typed/%ize/ise}; break ;; esac\n"
         "    done\n"
         "    [[ $before = = ]] && before=${COMP_WORDS[COMP_CWORD-2]}\n"
         "    [[ $word = -* ]] && before=-\n"
         "    case $command:$before in");
    for (CommandId command = 0; command < COMMAND_COUNT; command++)
        print_cases(command);
    printf("    help:help) word=${word^^} words='%s", extras_function_names(arena, ' '));
    const char *words[MAX_TOPIC_WORDS];
    for (const Topic *topic = topics; topic->help; topic++)
        if (topic_words(topic, words))
            printf(" %s", words[0]);
    puts("' ;;");
    fputs("    *) ((COMP_CWORD == 1)) && words='", stdout);
    print_command_names(" ");
    puts("' ;;\n"
         "    esac\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
         "}\n"
         "complete -o default -F _imitak imitak");
}
