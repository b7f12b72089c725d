/* The work of io.mpit.examples.MasterWorkers: master_workers [WIDTH [HEIGHT [ITERATIONS]]] */
#include "twins.h"

enum { MASTER = 0, STOP = 0 };
static int width, height, max_iterations;

static int *draw_row(int row) {
    int *counts = allocate(width, sizeof *counts);
    double imaginary = 2.5 * row / height - 1.25;
    for (int column = 0; column < width; column++) {
        double real = 2.5 * column / width - 2, x = 0, y = 0;
        int count = 0;
        for (; count < max_iterations && x * x + y * y <= 4; count++) {
            double next_x = x * x - y * y + real;
            y = 2 * x * y + imaginary;
            x = next_x;
        }
        counts[column] = count;
    }
    return counts;
}

static void assign(int worker, int row) {
    MPI_Send(NULL, 0, MPI_INT, worker, row < height ? row + 1 : STOP, MPI_COMM_WORLD);
}

static int **direct(void) {
    int **image = allocate(height, sizeof *image);
    if (ranks == 1) {
        for (int row = 0; row < height; row++) image[row] = draw_row(row);
        return image;
    }
    int next = 0;
    for (int worker = 1; worker < ranks; worker++) assign(worker, next++);
    for (int received = 0; received < height; received++) {
        int *row = allocate(width, sizeof *row);
        MPI_Status status;
        enter_library();
        MPI_Recv(row, width, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
        assign(status.MPI_SOURCE, next++);
        leave_library();
        image[status.MPI_TAG - 1] = row;
    }
    return image;
}

static int next_tag(void) {
    MPI_Status status;
    MPI_Recv(NULL, 0, MPI_INT, MASTER, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
    return status.MPI_TAG;
}

static void work(void) {
    enter_library();
    for (int tag; (tag = next_tag()) != STOP;) {
        leave_library();
        int *row = draw_row(tag - 1);
        enter_library();
        MPI_Send(row, width, MPI_INT, MASTER, tag, MPI_COMM_WORLD);
        free(row);
    }
    leave_library();
}

int main(int argc, char **argv) {
    join(&argc, &argv);
    width = size_argument(argc, argv, 1, 128);
    height = size_argument(argc, argv, 2, 50000);
    max_iterations = size_argument(argc, argv, 3, 200);

    start_stopwatch();
    int **image = rank == MASTER ? direct() : NULL;
    if (rank != MASTER) work();
    report("workers");

    uint64_t sum = 0;
    for (int row = 0; image != NULL && row < height; row++) {
        for (int column = 0; column < width; column++) sum = 31 * sum + image[row][column];
    }
    print_checksum("workers", sum);
    MPI_Finalize();
    return 0;
}
