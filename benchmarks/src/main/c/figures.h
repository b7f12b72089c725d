/* The twin of Figures.java, which says how a figure is measured. */
#include <float.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KIB = 1 << 10, MIB = 1 << 20, PASSES = 5, BATCHES = 2, MOST_FIGURES = 256 };
static const double BATCH_NANOS = 5e6;

typedef void Call(int bytes);

typedef struct {
    char name[64];
    Call *call;
    int bytes, operations, rounds;
    double best;
} Figure;

static Figure figures[MOST_FIGURES];
static int figure_count;

static Figure *add_figure(const char *name, int operations, Call *call) {
    Figure *figure = &figures[figure_count++];
    *figure = (Figure){.call = call, .operations = operations, .rounds = 1, .best = DBL_MAX};
    snprintf(figure->name, sizeof figure->name, "%s", name);
    return figure;
}

/* The sizes end with -1. */
static void add_sizes(const char *name, int operations, Call *call, const int *sizes) {
    for (; *sizes >= 0; sizes++) {
        int unit = *sizes == 0 || *sizes % KIB != 0 ? 1 : *sizes % MIB == 0 ? MIB : KIB;
        char sized[64];
        snprintf(sized, sizeof sized, "%s_%d%s", name, *sizes / unit, unit == MIB ? "MiB" : unit == KIB ? "KiB" : "B");
        add_figure(sized, operations, call)->bytes = *sizes;
    }
}

#define ADD(name, operations, call, ...) add_sizes(name, operations, call, (const int[]){__VA_ARGS__, -1})

static void measure(Figure *figure) {
    for (int batches = 0; batches < BATCHES;) {
        MPI_Barrier(MPI_COMM_WORLD);
        double start = MPI_Wtime();
        for (int i = 0; i < figure->rounds; i++) figure->call(figure->bytes);
        double nanos = (MPI_Wtime() - start) * 1e9;
        MPI_Allreduce(MPI_IN_PLACE, &nanos, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
        if (nanos < BATCH_NANOS) {
            figure->rounds *= 2;
        } else {
            double each = nanos / figure->rounds / figure->operations;
            if (each < figure->best) figure->best = each;
            batches++;
        }
    }
}

static void run_figures(int argc, char **argv) {
    int kept = 0, rank;
    for (int i = 0; i < figure_count; i++) {
        int is_wanted = argc == 1;
        for (int a = 1; a < argc; a++) is_wanted |= strncmp(figures[i].name, argv[a], strlen(argv[a])) == 0;
        if (is_wanted) figures[kept++] = figures[i];
    }
    for (int pass = 0; pass < PASSES; pass++) {
        for (int i = 0; i < kept; i++) measure(&figures[i]);
    }
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int i = 0; rank == 0 && i < kept; i++) printf("%s %.1f\n", figures[i].name, figures[i].best);
}
