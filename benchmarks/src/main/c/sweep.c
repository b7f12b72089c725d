/* The twin of Sweep.java. C has one kind of memory, which stands for all of Java's. */
#include "figures.h"

#define ALL_SIZES                                                                                                    \
    0, 1, 8, 33, 100, 256, 1000, 2 * KIB, 4 * KIB, 8 * KIB, 8 * KIB + 1, 16 * KIB, 32 * KIB, 50001, 64 * KIB,        \
        128 * KIB, 300007, MIB, 4 * MIB, 16 * MIB + 1, 64 * MIB
#define SOME_SIZES 8, 256, 4 * KIB, 16 * KIB, 64 * KIB, MIB
#define WORLD MPI_COMM_WORLD

enum { LARGEST = 64 * MIB, WINDOW = 32, CACHE_LINE = 64 };
static int rank, peer;
static char *out, *in;

static void ping_pong(int n, int source, int tag) {
    if (rank == 0) MPI_Send(out, n, MPI_BYTE, peer, 1, WORLD);
    MPI_Recv(in, n, MPI_BYTE, source, tag, WORLD, MPI_STATUS_IGNORE);
    if (rank == 1) MPI_Send(out, n, MPI_BYTE, peer, 1, WORLD);
}

static void exact(int n) { ping_pong(n, peer, 1); }
static void wildcard(int n) { ping_pong(n, MPI_ANY_SOURCE, MPI_ANY_TAG); }
static void exchange(int n) { MPI_Sendrecv(out, n, MPI_BYTE, peer, 1, in, n, MPI_BYTE, peer, 1, WORLD, MPI_STATUS_IGNORE); }

static void touched(int n) {
    if (rank == 1) MPI_Recv(in, n, MPI_BYTE, peer, 1, WORLD, MPI_STATUS_IGNORE);
    for (int at = 0; at < n; at += CACHE_LINE) ((volatile char *)in)[at]++;
    MPI_Send(in, n, MPI_BYTE, peer, 1, WORLD);
    if (rank == 0) MPI_Recv(in, n, MPI_BYTE, peer, 1, WORLD, MPI_STATUS_IGNORE);
}

static void stream(int n) {
    MPI_Request window[WINDOW];
    for (int i = 0; i < WINDOW; i++) {
        if (rank == 0) MPI_Isend(out, n, MPI_BYTE, peer, 2, WORLD, &window[i]);
        else MPI_Irecv(in, n, MPI_BYTE, peer, 2, WORLD, &window[i]);
    }
    MPI_Waitall(WINDOW, window, MPI_STATUSES_IGNORE);
    if (rank == 1) MPI_Send(out, 0, MPI_BYTE, peer, 3, WORLD);
    else MPI_Recv(in, 0, MPI_BYTE, peer, 3, WORLD, MPI_STATUS_IGNORE);
}

static void non_blocking(int n) {
    for (int turn = 0; turn < 2; turn++) {
        MPI_Request request;
        if (turn == rank) MPI_Isend(out, n, MPI_BYTE, peer, 1, WORLD, &request);
        else MPI_Irecv(in, n, MPI_BYTE, peer, 1, WORLD, &request);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
}

static void persistent(int n) {
    static MPI_Request in_turn[2];
    static int made_for = -1;
    if (made_for != n) {
        for (int turn = 0; turn < 2 && made_for >= 0; turn++) MPI_Request_free(&in_turn[turn]);
        MPI_Send_init(out, n, MPI_BYTE, peer, 1, WORLD, &in_turn[rank]);
        MPI_Recv_init(in, n, MPI_BYTE, peer, 1, WORLD, &in_turn[peer]);
        made_for = n;
    }
    for (int turn = 0; turn < 2; turn++) {
        MPI_Start(&in_turn[turn]);
        MPI_Wait(&in_turn[turn], MPI_STATUS_IGNORE);
    }
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    peer = 1 - rank;
    out = memset(malloc(LARGEST), 1, LARGEST);
    in = memset(malloc(LARGEST), 1, LARGEST);
    ADD("pingpong", 2, exact, ALL_SIZES);
    ADD("touched", 2, touched, SOME_SIZES);
    ADD("exchange", 1, exchange, SOME_SIZES);
    ADD("stream", WINDOW, stream, SOME_SIZES);
    ADD("wildcard", 2, wildcard, SOME_SIZES);
    ADD("nonblocking", 2, non_blocking, SOME_SIZES);
    ADD("persistent", 2, persistent, SOME_SIZES);
    run_figures(argc, argv);
    return MPI_Finalize();
}
