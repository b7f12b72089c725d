/* The work of io.mpit.examples.HaloSolver: halo_solver [--uneven] [SIZE [STEPS]] */
#include <math.h>
#include <string.h>

#include "twins.h"

enum { STEPS_PER_RESIDUAL = 50, UNEVEN_SHARE = 4, UPWARD = 1, DOWNWARD = 2 };
static const double TOLERANCE = 1e-9;

/* This rank's band: `height` rows of `size` cells, inside a frame one cell wide. */
static int size, width, height;
static double *rows, *previous;

static double *row_of(double *band, int i) { return band + (size_t) i * width; }

static int first_row(int of_rank, int uneven) {
    int extra_shares = uneven ? UNEVEN_SHARE - 1 : 0;
    int shares_before = of_rank + (of_rank > ranks / 2 ? extra_shares : 0);
    return of_rank + (size - ranks) * shares_before / (ranks + extra_shares);
}

static void make_band(int first, int end) {
    width = size + 2;
    height = end - first;
    size_t cells = (size_t) (height + 2) * width;
    rows = allocate(cells, sizeof *rows);
    previous = allocate(cells, sizeof *previous);
    for (int i = 0; i < height + 2; i++) {
        for (int j = 0; j < width; j++) {
            row_of(rows, i)[j] = first + i == 0 ? 100 : 20 + fraction((uint64_t) (first + i) * width + j);
        }
    }
    memcpy(previous, rows, cells * sizeof *rows);
}

static void relax(void) {
    double *old = rows;
    rows = previous;
    previous = old;
    for (int i = 1; i <= height; i++) {
        const double *above = row_of(old, i - 1), *row = row_of(old, i), *below = row_of(old, i + 1);
        double *restrict result = row_of(rows, i);
        for (int j = 1; j <= size; j++) result[j] = 0.25 * (above[j] + below[j] + row[j - 1] + row[j + 1]);
    }
}

static double largest_change(void) {
    double largest = 0;
    for (int i = 1; i <= height; i++) {
        for (int j = 1; j <= size; j++) {
            double change = fabs(row_of(rows, i)[j] - row_of(previous, i)[j]);
            if (change > largest) largest = change;
        }
    }
    return largest;
}

static void solve(int steps) {
    int above = rank > 0 ? rank - 1 : MPI_PROC_NULL, below = rank < ranks - 1 ? rank + 1 : MPI_PROC_NULL;
    double residual = INFINITY;
    for (int step = 1; step <= steps && residual > TOLERANCE; step++) {
        enter_library();
        MPI_Sendrecv(row_of(rows, 1), width, MPI_DOUBLE, above, UPWARD, row_of(rows, height + 1), width, MPI_DOUBLE,
                     below, UPWARD, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        MPI_Sendrecv(row_of(rows, height), width, MPI_DOUBLE, below, DOWNWARD, row_of(rows, 0), width, MPI_DOUBLE,
                     above, DOWNWARD, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        leave_library();
        relax();
        if (step % STEPS_PER_RESIDUAL == 0) {
            residual = largest_change();
            enter_library();
            MPI_Allreduce(MPI_IN_PLACE, &residual, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
            leave_library();
        }
    }
}

static uint64_t plate_checksum(int uneven) {
    int *counts = allocate(ranks, sizeof *counts), *offsets = allocate(ranks, sizeof *offsets);
    for (int r = 0; r < ranks; r++) {
        offsets[r] = first_row(r, uneven) * size;
        counts[r] = first_row(r + 1, uneven) * size - offsets[r];
    }
    size_t cells = rank == 0 ? (size_t) size * size : 0;
    uint64_t *mine = allocate(counts[rank], sizeof *mine), *plate = allocate(cells, sizeof *plate), sum = 0;
    for (int i = 0; i < height; i++) memcpy(mine + (size_t) i * size, row_of(rows, i + 1) + 1, size * sizeof *mine);
    MPI_Gatherv(mine, counts[rank], MPI_UINT64_T, plate, counts, offsets, MPI_UINT64_T, 0, MPI_COMM_WORLD);
    for (size_t i = 0; i < cells; i++) sum = 31 * sum + plate[i];
    free(counts), free(offsets), free(mine), free(plate);
    return sum;
}

int main(int argc, char **argv) {
    join(&argc, &argv);
    int uneven = argc > 1 && strcmp(argv[1], "--uneven") == 0;
    size = size_argument(argc, argv, 1 + uneven, 1024);
    int steps = size_argument(argc, argv, 2 + uneven, 4000);
    require(size >= ranks && size <= 16384, "SIZE must be from the number of ranks to 16384");
    make_band(first_row(rank, uneven), first_row(rank + 1, uneven));

    start_stopwatch();
    solve(steps);
    report("solver");
    print_checksum("solver", plate_checksum(uneven));
    MPI_Finalize();
    return 0;
}
