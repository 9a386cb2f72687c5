/* imitak serve: hands the call over to the program imitak-serve. */
#include "src/cli/commands.h"

#include "runtime/base/i18n.h"
#include "src/cli/folders.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

Status command_serve(const Options *options, Job *job)
{
    const char **arguments = NEW_ARRAY(job->arena, const char *, options->call.count + 2);
    arguments[0] = folders_program(job->arena, "imitak-serve");
    memcpy(arguments + 1, options->call.items, options->call.count * sizeof *arguments);
    execv(arguments[0], (char *const *)arguments);
    const int error = errno;
    diagnose_error(job->diagnostics, NO_SPAN, _("cannot run %s: %s"), arguments[0], strerror(error));
    if (error == ENOENT)
        diagnose_hint(
            job->diagnostics,
            _("install the packages libmicrohttpd-dev, libjansson-dev and libjs-codemirror, and build again"));
    return STATUS_FAULT;
}
