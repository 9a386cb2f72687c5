/* imitak-serve is a program of its own, so that the other commands need not load the libraries of a web server. */
#include "src/cli/invocation.h"
#include "src/serve/serve.h"

int main(int argc, char **argv)
{
    static Command *const commands[COMMAND_COUNT] = {[COMMAND_SERVE] = serve_workbench};
    return (int)invocation_main(argc, argv, commands, COMMAND_SERVE);
}
