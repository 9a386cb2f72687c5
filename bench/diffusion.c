/* The baseline for diffusion.imt: the loop that one would write by hand, over two arrays that change places. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    const size_t cells = argc == 3 ? strtoul(argv[1], NULL, 10) : 0;
    if (cells < 5) {
        fputs("usage: diffusion CELLS STEPS\n", stderr);
        return 2;
    }
    const size_t steps = strtoul(argv[2], NULL, 10);
    double *const both = calloc(2 * cells, sizeof *both);
    if (!both)
        return 1;

    double *now = both, *next = both + cells;
    for (size_t i = 0; i < cells; i++)
        now[i] = next[i] = 1 + 1 / (double)(i + 1);
    for (size_t step = 0; step < steps; step++) {
        for (size_t i = 1; i + 1 < cells; i++)
            next[i] = now[i] + 0.25 * (now[i - 1] - 2 * now[i] + now[i + 1]);
        double *const old = now;
        now = next;
        next = old;
    }
    printf("%.17g\n", now[4]);
    free(both);
    return 0;
}
