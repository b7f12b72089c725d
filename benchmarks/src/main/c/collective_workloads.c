/* The twin of CollectiveWorkloads.java, which says what is measured. C has one kind of memory, so an array_ figure is
 * the same work as the one without that prefix. */
#include <float.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KIB = 1 << 10, MIB = 1 << 20, PASSES = 5, BATCHES = 2, SIDE = 1000, MOST_FIGURES = 64 };
static const double BATCH_NANOS = 10e6;

typedef void Call(int bytes);

typedef struct {
    char name[64];
    Call *call;
    int bytes, rounds;
    double best;
} Figure;

static Figure figures[MOST_FIGURES];
static int figure_count, rank, size, wanted_count;
static char **wanted;
static double *out, *in;
static MPI_Datatype column;

static void barrier(int n) { (void)n, MPI_Barrier(MPI_COMM_WORLD); }
static void bcast(int n) { MPI_Bcast(rank == 0 ? out : in, n, MPI_BYTE, 0, MPI_COMM_WORLD); }
static void allreduce(int n) { MPI_Allreduce(out, in, n / 8, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD); }
static void allgather(int n) { MPI_Allgather(out, n, MPI_BYTE, in, n, MPI_BYTE, MPI_COMM_WORLD); }
static void alltoall(int n) { MPI_Alltoall(out, n, MPI_BYTE, in, n, MPI_BYTE, MPI_COMM_WORLD); }
static void reduce(int n) { MPI_Reduce(out, in, n / 8, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD); }
static void gather(int n) { MPI_Gather(out, n, MPI_BYTE, in, n, MPI_BYTE, 0, MPI_COMM_WORLD); }
static void scatter(int n) { MPI_Scatter(out, n, MPI_BYTE, in, n, MPI_BYTE, 0, MPI_COMM_WORLD); }
static void reduce_scatter(int n) { MPI_Reduce_scatter_block(out, in, n / 8, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD); }
static void scan(int n) { MPI_Scan(out, in, n / 8, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD); }

static void iallreduce(int n) {
    MPI_Request request;
    MPI_Iallreduce(out, in, n / 8, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void shift(int n) {
    (void)n;
    MPI_Sendrecv(out, 1, column, (rank + 1) % size, 0, in, 1, column, (rank + size - 1) % size, 0, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
}

static void add_figure(const char *name, Call *call, int bytes) {
    int is_wanted = wanted_count == 0;
    for (int i = 0; i < wanted_count; i++) is_wanted |= strncmp(name, wanted[i], strlen(wanted[i])) == 0;
    if (!is_wanted) return;
    Figure *figure = &figures[figure_count++];
    *figure = (Figure){.call = call, .bytes = bytes, .rounds = 1, .best = DBL_MAX};
    snprintf(figure->name, sizeof figure->name, "%s", name);
}

/* The sizes end with 0. */
static void add_sizes(const char *name, Call *call, const int *sizes) {
    for (; *sizes != 0; sizes++) {
        int unit = *sizes >= MIB ? MIB : *sizes >= KIB ? KIB : 1;
        char sized[64];
        snprintf(sized, sizeof sized, "%s_%d%s", name, *sizes / unit, unit == MIB ? "MiB" : unit == KIB ? "KiB" : "B");
        add_figure(sized, call, *sizes);
    }
}

#define ADD(name, call, ...) add_sizes(name, call, (const int[]){__VA_ARGS__, 0})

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
            if (nanos / figure->rounds < figure->best) figure->best = nanos / figure->rounds;
            batches++;
        }
    }
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    wanted = argv + 1;
    wanted_count = argc - 1;
    size_t doubles = (size_t)size * MIB / sizeof(double);
    if (doubles < SIDE * SIDE) doubles = SIDE * SIDE;
    out = malloc(doubles * sizeof(double));
    in = calloc(doubles, sizeof(double));
    if (out == NULL || in == NULL) MPI_Abort(MPI_COMM_WORLD, 1);
    for (size_t i = 0; i < doubles; i++) out[i] = 1;
    MPI_Type_vector(SIDE, 1, SIDE, MPI_DOUBLE, &column);
    MPI_Type_commit(&column);

    add_figure("barrier", barrier, 0);
    ADD("bcast", bcast, 8, KIB, 64 * KIB, MIB);
    ADD("allreduce", allreduce, 8, KIB, 8 * KIB, 64 * KIB, MIB);
    ADD("allgather", allgather, 8, KIB, 64 * KIB, MIB);
    ADD("alltoall", alltoall, 8, KIB, 64 * KIB, MIB);
    ADD("reduce", reduce, 8, MIB);
    ADD("gather", gather, 8, MIB);
    ADD("scatter", scatter, 8, MIB);
    ADD("reduce_scatter", reduce_scatter, 8, MIB);
    ADD("scan", scan, 8, MIB);
    ADD("iallreduce", iallreduce, 8, MIB);
    ADD("array_bcast", bcast, MIB);
    ADD("array_allreduce", allreduce, 8, MIB);
    add_figure("column", shift, 0);
    add_figure("array_column", shift, 0);

    for (int pass = 0; pass < PASSES; pass++) {
        for (int i = 0; i < figure_count; i++) measure(&figures[i]);
    }
    for (int i = 0; rank == 0 && i < figure_count; i++) printf("%s_np%d %.1f\n", figures[i].name, size, figures[i].best);
    MPI_Finalize();
    return 0;
}
