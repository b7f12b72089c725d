/* The work of io.mpit.examples.SampleSort: sample_sort [KEYS [ROUNDS]] */
#include "twins.h"

enum { INSERTION_SORT_LIMIT = 32 };

typedef struct {
    int64_t *at;
    int count;
} key_list;

/* A quicksort for scrambled keys. qsort's call per comparison would put C at a disadvantage to Arrays.sort. */
static void sort_keys(int64_t *keys, int count) {
    while (count > INSERTION_SORT_LIMIT) {
        int64_t pivot = keys[count / 2];
        int low = -1, high = count;
        for (;;) {
            while (keys[++low] < pivot) continue;
            while (keys[--high] > pivot) continue;
            if (low >= high) break;
            int64_t key = keys[low];
            keys[low] = keys[high];
            keys[high] = key;
        }
        sort_keys(keys, high + 1);
        keys += high + 1;
        count -= high + 1;
    }
    for (int i = 1; i < count; i++) {
        int64_t key = keys[i];
        int place = i;
        for (; place > 0 && keys[place - 1] > key; place--) keys[place] = keys[place - 1];
        keys[place] = key;
    }
}

static key_list make_keys(int64_t total, int round) {
    int64_t first = total * rank / ranks;
    int count = (int) (total * (rank + 1) / ranks - first);
    key_list keys = {allocate(count, sizeof(int64_t)), count};
    for (int i = 0; i < count; i++) keys.at[i] = scramble(round * total + first + i);
    return keys;
}

/* Samples all ranks' sorted keys to choose the splitters, and counts this rank's keys in each range. */
static void count_by_owner(key_list keys, int *counts) {
    int64_t *samples = allocate((size_t) ranks * ranks, sizeof *samples);
    for (int i = 0; i < ranks; i++) samples[rank * ranks + i] = keys.at[(int64_t) keys.count * i / ranks];
    enter_library();
    MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, samples, ranks, MPI_INT64_T, MPI_COMM_WORLD);
    leave_library();
    sort_keys(samples, ranks * ranks);
    for (int i = 0, owner = 0; i < keys.count; i++) {
        while (owner < ranks - 1 && keys.at[i] >= samples[(owner + 1) * ranks]) owner++;
        counts[owner]++;
    }
    free(samples);
}

static int *offsets_of(const int *counts) {
    int *offsets = allocate(ranks + 1, sizeof *offsets);
    for (int i = 0; i < ranks; i++) offsets[i + 1] = offsets[i] + counts[i];
    return offsets;
}

static int64_t *merge(int64_t *from, const int *offsets) {
    int64_t *to = allocate(offsets[ranks], sizeof *to);
    for (int width = 1; width < ranks; width *= 2) {
        for (int run = 0; run < ranks; run += 2 * width) {
            int middle = offsets[run + width < ranks ? run + width : ranks];
            int end = offsets[run + 2 * width < ranks ? run + 2 * width : ranks];
            for (int left = offsets[run], right = middle, i = left; i < end; i++) {
                to[i] = right == end || (left < middle && from[left] <= from[right]) ? from[left++] : from[right++];
            }
        }
        int64_t *merged = to;
        to = from;
        from = merged;
    }
    free(to);
    return from;
}

static key_list sort(key_list keys) {
    sort_keys(keys.at, keys.count);
    int *send_counts = allocate(ranks, sizeof(int)), *receive_counts = allocate(ranks, sizeof(int));
    count_by_owner(keys, send_counts);
    enter_library();
    MPI_Alltoall(send_counts, 1, MPI_INT, receive_counts, 1, MPI_INT, MPI_COMM_WORLD);
    leave_library();

    int *send_offsets = offsets_of(send_counts), *receive_offsets = offsets_of(receive_counts);
    int64_t *runs = allocate(receive_offsets[ranks], sizeof *runs);
    enter_library();
    MPI_Alltoallv(keys.at, send_counts, send_offsets, MPI_INT64_T, runs, receive_counts, receive_offsets, MPI_INT64_T,
                  MPI_COMM_WORLD);
    leave_library();
    key_list sorted = {merge(runs, receive_offsets), receive_offsets[ranks]};
    free(send_counts), free(receive_counts), free(send_offsets), free(receive_offsets);
    return sorted;
}

static uint64_t checksum(key_list sorted) {
    uint64_t end = sorted.count, sum = 0;
    MPI_Scan(MPI_IN_PLACE, &end, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
    for (int i = 0; i < sorted.count; i++) sum += sorted.at[i] * (end - sorted.count + i + 1);
    MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
    return sum;
}

int main(int argc, char **argv) {
    join(&argc, &argv);
    int total = size_argument(argc, argv, 1, 1000000), rounds = size_argument(argc, argv, 2, 20);
    require(total >= ranks, "KEYS must be at least the number of ranks");

    start_stopwatch();
    key_list sorted = {NULL, 0};
    for (int round = 0; round < rounds; round++) {
        key_list keys = make_keys(total, round);
        free(sorted.at);
        sorted = sort(keys);
        free(keys.at);
    }
    report("sort");
    print_checksum("sort", checksum(sorted));
    MPI_Finalize();
    return 0;
}
