/* The twin of CollectiveWorkloads.java, which says what is measured. */
#include "figures.h"

enum { SIDE = 1000 };

#define WORLD MPI_COMM_WORLD
#define SIZES 8, KIB, 8 * KIB, 64 * KIB, MIB
#define EXTREMES 8, MIB

static int rank, size, *counts, *starts;
static double *out, *in;
static MPI_Datatype column;

static void barrier(int n) { (void)n, MPI_Barrier(WORLD); }
static void bcast(int n) { MPI_Bcast(rank == 0 ? out : in, n / 8, MPI_DOUBLE, 0, WORLD); }
static void allreduce(int n) { MPI_Allreduce(out, in, n / 8, MPI_DOUBLE, MPI_SUM, WORLD); }
static void allgather(int n) { MPI_Allgather(out, n / 8, MPI_DOUBLE, in, n / 8, MPI_DOUBLE, WORLD); }
static void alltoall(int n) { MPI_Alltoall(out, n / 8, MPI_DOUBLE, in, n / 8, MPI_DOUBLE, WORLD); }
static void reduce(int n) { MPI_Reduce(out, in, n / 8, MPI_DOUBLE, MPI_SUM, 0, WORLD); }
static void gather(int n) { MPI_Gather(out, n / 8, MPI_DOUBLE, in, n / 8, MPI_DOUBLE, 0, WORLD); }
static void scatter(int n) { MPI_Scatter(out, n / 8, MPI_DOUBLE, in, n / 8, MPI_DOUBLE, 0, WORLD); }
static void reduce_scatter(int n) { MPI_Reduce_scatter_block(out, in, n / 8, MPI_DOUBLE, MPI_SUM, WORLD); }
static void scan(int n) { MPI_Scan(out, in, n / 8, MPI_DOUBLE, MPI_SUM, WORLD); }

static void bcast_from_each(int n) {
    for (int root = 0; root < size; root++) MPI_Bcast(in, n / 8, MPI_DOUBLE, root, WORLD);
}

static void alltoallv(int n) {
    for (int peer = 0; peer < size; peer++) {
        counts[peer] = n / 8;
        starts[peer] = peer * (n / 8);
    }
    MPI_Alltoallv(out, counts, starts, MPI_DOUBLE, in, counts, starts, MPI_DOUBLE, WORLD);
}

static void iallreduce(int n) {
    MPI_Request request;
    MPI_Iallreduce(out, in, n / 8, MPI_DOUBLE, MPI_SUM, WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void shift_column(int n) {
    (void)n;
    MPI_Sendrecv(out, 1, column, (rank + 1) % size, 0, in, 1, column, (rank + size - 1) % size, 0, WORLD,
                 MPI_STATUS_IGNORE);
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &size);
    size_t doubles = (size_t)size * MIB / sizeof(double);
    if (doubles < SIDE * SIDE) doubles = SIDE * SIDE;
    out = malloc(doubles * sizeof(double));
    in = calloc(doubles, sizeof(double));
    counts = calloc(size, sizeof(int));
    starts = calloc(size, sizeof(int));
    if (out == NULL || in == NULL || counts == NULL || starts == NULL) MPI_Abort(WORLD, 1);
    for (size_t i = 0; i < doubles; i++) out[i] = 1;
    MPI_Type_vector(SIDE, 1, SIDE, MPI_DOUBLE, &column);
    MPI_Type_commit(&column);

    add_figure("barrier", 1, barrier);
    ADD("bcast", 1, bcast, SIZES);
    ADD("allreduce", 1, allreduce, SIZES);
    ADD("allgather", 1, allgather, SIZES);
    ADD("alltoall", 1, alltoall, SIZES);
    add_figure("column", 1, shift_column);
    ADD("each_root_bcast", size, bcast_from_each, EXTREMES);
    ADD("reduce", 1, reduce, EXTREMES);
    ADD("gather", 1, gather, EXTREMES);
    ADD("scatter", 1, scatter, EXTREMES);
    ADD("alltoallv", 1, alltoallv, EXTREMES);
    ADD("reduce_scatter", 1, reduce_scatter, EXTREMES);
    ADD("scan", 1, scan, EXTREMES);
    ADD("iallreduce", 1, iallreduce, EXTREMES);

    run_figures(argc, argv);
    MPI_Finalize();
    return 0;
}
