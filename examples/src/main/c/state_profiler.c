/*
 * Samples what a rank's first thread is doing, from a SIGPROF handler on that thread, and prints the split at exit.
 *
 *     gcc -O2 -shared -fPIC -I include -o state_profiler.so state_profiler.c
 *     mpit run -n 4 -agentpath:$PWD/state_profiler.so Main.java
 */
#define _GNU_SOURCE
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>

#include "mpit_page.h"

enum { PERIOD_NANOS = 1000000, CODES = 256 };

static mpit_page page;
static mpit_pvar state, operation;
static mpit_elements state_words;
static atomic_long counts[CODES][CODES];

/* How many samples have been taken. */
atomic_long state_profiler_samples;

/* The word holds the state in its lowest byte and the operation in the next, so the two are of one instant. */
static void sample(int signal) {
    (void)signal;
    int64_t word = mpit_element(&state_words, 0);
    counts[word & 0xFF][word >> 8 & 0xFF]++;
    state_profiler_samples++;
}

static int locate(const char *name, mpit_elements *elements) {
    mpit_pvar pvar;
    return mpit_pvar_find(&page, name, &pvar) == MPIT_OK && mpit_pvar_elements(&pvar, elements) == MPIT_OK;
}

/* The id of the thread that called Init, or 0 until one has. */
static pid_t first_thread(void) {
    mpit_elements ids;
    int ready = mpit_page_self(&page) == MPIT_OK && locate("comm_state_word", &state_words)
            && locate("comm_thread_os_id", &ids) && mpit_pvar_find(&page, "comm_state", &state) == MPIT_OK
            && mpit_pvar_find(&page, "comm_operation", &operation) == MPIT_OK;
    return ready ? (pid_t)mpit_element(&ids, 0) : 0;
}

static void *start_sampling(void *unused) {
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGPROF};
    while ((event._sigev_un._tid = first_thread()) == 0) usleep(20000);

    /* Wall-clock time, because a thread that sleeps in a wait uses no CPU time. */
    struct sigaction action = {.sa_handler = sample, .sa_flags = SA_RESTART};
    struct itimerspec period = {{0, PERIOD_NANOS}, {0, PERIOD_NANOS}};
    timer_t timer;
    if (sigaction(SIGPROF, &action, NULL) != 0 || timer_create(CLOCK_MONOTONIC, &event, &timer) != 0
            || timer_settime(timer, 0, &period, NULL) != 0) {
        perror("state_profiler");
    }
    return unused;
}

/* The JVM calls this before any Java code runs, and so before there is a page. */
int Agent_OnLoad(void *vm, char *options, void *reserved) {
    (void)vm, (void)options, (void)reserved;
    pthread_t thread;
    return pthread_create(&thread, NULL, start_sampling, NULL) || pthread_detach(thread);
}

void Agent_OnUnload(void *vm) {
    (void)vm;
    for (int s = 0; s < CODES; s++) {
        for (int o = 0; o < CODES; o++) {
            char state_name[64] = "?", operation_name[64] = "?";
            long samples = counts[s][o];
            if (samples == 0) continue;
            mpit_pvar_item(&state, s, state_name, sizeof state_name);
            mpit_pvar_item(&operation, o, operation_name, sizeof operation_name);
            printf("%8ld samples %5.1f%%  %s %s\n", samples, 100.0 * samples / state_profiler_samples, state_name,
                   operation_name);
        }
    }
    fflush(stdout);
}
