package io.mpit.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class MemoryJobTest {
    @Test
    void tenThousandRanksFindTheirNeighbours() throws InterruptedException, ExecutionException {
        List<Future<String>> heard = new ArrayList<>();
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (Job job : Job.inMemory("ring", 10_000)) {
                heard.add(threads.submit(() -> {
                    try (job) {
                        job.put("address", ("rank " + job.rank()).getBytes(UTF_8));
                        job.fence();
                        return new String(job.get((job.rank() + 1) % job.size(), "address"), UTF_8);
                    }
                }));
            }
        }

        for (int rank = 0; rank < 10_000; rank++) {
            assertThat(heard.get(rank).get()).isEqualTo("rank " + (rank + 1) % 10_000);
        }
    }

    @Test
    void anAbortFailsTheFenceAndIsHeardEvenLate() {
        List<Job> ranks = Job.inMemory("pair", 2);
        CompletableFuture<Void> fence = CompletableFuture.runAsync(ranks.get(0)::fence);

        assertThatThrownBy(() -> ranks.get(1).abort(4, "no input")).isInstanceOf(JobException.class);

        assertThatThrownBy(fence::join).hasMessageContaining("rank 1 aborted the job with status 4: no input");
        List<String> heard = new ArrayList<>();
        ranks.get(0).onRankEnded((rank, orderly, cause) -> heard.add(rank + " " + orderly));
        ranks.get(1).close();
        assertThat(heard).containsExactly("1 false");
    }

    @Test
    void misuseIsRefused() {
        Job job = Job.inMemory("one", 1).getFirst();
        job.put("key", new byte[0]);

        assertThatThrownBy(() -> job.put("key", new byte[0])).hasMessage("the key key has been put already");
        assertThatThrownBy(() -> job.put("two words", new byte[0])).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> job.get(0, "other")).hasMessage("rank 0 has not published other");
        job.close();
        assertThatThrownBy(job::fence).hasMessage("rank 0 has left the job");
    }
}
