/* What the C twins of the example programs share: the C forms of Stopwatch.java and Programs.java.
 * Build a twin with `mpicc -O3 -march=native -ffp-contract=off`. Fused multiply-adds would change its checksum. */
#ifndef MPIT_TWINS_H
#define MPIT_TWINS_H

#include <inttypes.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static int rank, ranks;
static double start_time, entered_time, library_time;

static inline void join(int *argc, char ***argv) {
    MPI_Init(argc, argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
}

static inline void require(int condition, const char *complaint) {
    if (condition) return;
    fprintf(stderr, "%s\n", complaint);
    MPI_Abort(MPI_COMM_WORLD, 2);
}

static inline int size_argument(int argc, char **argv, int index, int otherwise) {
    int size = index < argc ? atoi(argv[index]) : otherwise;
    require(size > 0, "sizes must be positive numbers");
    return size;
}

/* Zeroed, as a Java array is. */
static inline void *allocate(size_t count, size_t size) {
    void *memory = calloc(count > 0 ? count : 1, size);
    require(memory != NULL, "out of memory");
    return memory;
}

static inline void start_stopwatch(void) {
    MPI_Barrier(MPI_COMM_WORLD);
    start_time = MPI_Wtime();
}

static inline void enter_library(void) { entered_time = MPI_Wtime(); }

static inline void leave_library(void) { library_time += MPI_Wtime() - entered_time; }

static inline void report(const char *program) {
    double seconds = MPI_Wtime() - start_time, share = library_time / ranks, slowest, mean;
    MPI_Reduce(&seconds, &slowest, 1, MPI_DOUBLE, MPI_MAX, 0, MPI_COMM_WORLD);
    MPI_Reduce(&share, &mean, 1, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0) printf("%s_seconds %.4f\n%s_library_seconds %.4f\n", program, slowest, program, mean);
}

static inline void print_checksum(const char *program, uint64_t checksum) {
    if (rank == 0) printf("%s_checksum %" PRId64 "\n", program, (int64_t) checksum);
}

static inline int64_t scramble(uint64_t index) {
    uint64_t bits = (index + 1) * UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return (int64_t) ((bits ^ (bits >> 31)) >> 1);
}

static inline double fraction(uint64_t index) { return (double) (scramble(index) >> 10) / (INT64_C(1) << 53); }

#endif
