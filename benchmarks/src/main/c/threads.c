/* The twin of Threads.java. */
#include <pthread.h>

#include "figures.h"

enum { THREADS = 4, ROUNDS = 2000, LARGEST = 64 * KIB };
static int rank, bytes;
static char buffers[THREADS][LARGEST];

static void *play(void *number) {
    int tag = (int)(long)number;
    for (int i = 0; i < ROUNDS; i++) {
        if (rank == 0) MPI_Send(buffers[tag], bytes, MPI_BYTE, 1, tag, MPI_COMM_WORLD);
        MPI_Recv(buffers[tag], bytes, MPI_BYTE, 1 - rank, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        if (rank == 1) MPI_Send(buffers[tag], bytes, MPI_BYTE, 0, tag, MPI_COMM_WORLD);
    }
    return NULL;
}

static void play_all(int n) {
    pthread_t threads[THREADS];
    bytes = n;
    for (long i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, play, (void *)i);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
}

int main(int argc, char **argv) {
    int provided;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    ADD("threads", 2 * THREADS * ROUNDS, play_all, 8, LARGEST);
    run_figures(argc, argv);
    return MPI_Finalize();
}
