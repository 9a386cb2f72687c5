#include "src/cli/commands.h"

int main(int argc, char **argv)
{
    static Command *const commands[COMMAND_COUNT] = {
        [COMMAND_RUN] = command_run,
        [COMMAND_CHECK] = command_check,
        [COMMAND_REPL] = command_repl,
        [COMMAND_STUDY] = command_study,
        [COMMAND_SCHEME] = command_scheme,
        [COMMAND_DIAGRAM] = command_diagram,
        [COMMAND_CONVERT] = command_convert,
        [COMMAND_HELP] = command_help,
        [COMMAND_FIT] = command_fit,
        [COMMAND_OPTIMISE] = command_optimise,
        [COMMAND_SENSITIVITY] = command_sensitivity,
        [COMMAND_LOOPS] = command_loops,
        [COMMAND_SERVE] = command_serve,
    };
    return (int)invocation_main(argc, argv, commands, COMMAND_COUNT);
}
