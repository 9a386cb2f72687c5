/* A controller written in C steers a room that is simulated by libimitak.
 *
 *     cc thermostat.c $(pkg-config --cflags --libs imitak) -o thermostat
 */
#include <imitak.h>
#include <stdio.h>

static const char room[] = "L TEMPERATURE.K=TEMPERATURE.J+DT*(HEATING-LOSS.JK)\n"
                           "R LOSS.KL=(TEMPERATURE.K-OUTSIDE)/4\n"
                           "N TEMPERATURE=12\n"
                           "C HEATING=0, OUTSIDE=4, DT=0.25, LENGTH=6\n";

static void complain(const ImitakDiagnostic *diagnostic)
{
    fprintf(stderr, "line %zu: %s\n", diagnostic->line, diagnostic->message);
}

/* Switches the heating on whenever the room is below 20 degrees. */
static ImitakStatus steer(ImitakRun *run)
{
    double time, temperature;
    if (imitak_get(run, "TIME", &time) != IMITAK_OK || imitak_get(run, "TEMPERATURE", &temperature) != IMITAK_OK)
        return IMITAK_FAILED;
    printf("%5.2f h  %5.2f degrees\n", time, temperature);
    return imitak_set(run, "HEATING", temperature < 20 ? 6 : 0);
}

int main(void)
{
    ImitakDiagnostic diagnostic;
    ImitakModel *model = imitak_compile("room.imt", room);
    for (size_t i = 0; imitak_model_diagnostic(model, i, &diagnostic); i++)
        complain(&diagnostic);

    ImitakRun *run = imitak_start(model, 0);
    ImitakStatus status = run ? IMITAK_OK : IMITAK_FAILED;
    while (status == IMITAK_OK && (status = steer(run)) == IMITAK_OK)
        status = imitak_step(run);
    for (size_t i = 0; imitak_run_diagnostic(run, i, &diagnostic); i++)
        complain(&diagnostic);

    imitak_run_free(run);
    imitak_model_free(model);
    return status != IMITAK_FINISHED;
}
