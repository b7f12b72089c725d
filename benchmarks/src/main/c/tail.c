/* The twin of Tail.java. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { FIRST_MESSAGES = 1000, EARLY_MESSAGES = 100000, SAMPLES = 1000000, PASSES = 4 };
static int rank;
static double nanos[SAMPLES];

static double round_trips(int count) {
    long data = 0;
    double start = MPI_Wtime(), before = start;
    for (int i = 0; i < count; i++) {
        if (rank == 0) MPI_Send(&data, 8, MPI_BYTE, 1, 1, MPI_COMM_WORLD);
        MPI_Recv(&data, 8, MPI_BYTE, 1 - rank, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        if (rank == 1) MPI_Send(&data, 8, MPI_BYTE, 0, 1, MPI_COMM_WORLD);
        double now = MPI_Wtime();
        nanos[i] = (now - before) * 1e9;
        before = now;
    }
    return (before - start) * 1e9;
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Barrier(MPI_COMM_WORLD);
    double first = round_trips(FIRST_MESSAGES / 2);
    double early = round_trips(EARLY_MESSAGES / 2);
    for (int pass = 0; pass < PASSES; pass++) round_trips(SAMPLES);
    qsort(nanos, SAMPLES, sizeof *nanos, ascending);
    if (rank == 0) {
        printf("first_1000_messages %.1f\n", first / FIRST_MESSAGES);
        printf("next_100000_messages %.1f\n", early / EARLY_MESSAGES);
        printf("round_trip_p50 %.1f\n", nanos[SAMPLES / 2]);
        printf("round_trip_p99 %.1f\n", nanos[SAMPLES - SAMPLES / 100]);
        printf("round_trip_p99.9 %.1f\n", nanos[SAMPLES - SAMPLES / 1000]);
    }
    return MPI_Finalize();
}
