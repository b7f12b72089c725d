package io.mpit.core;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.mpit.Mpit;
import io.mpit.job.Job;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A rank pays for the peers that it uses, however many there are. */
class JobSizeTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** What rank 0 spent on Init and a message to rank 1. */
    private record Cost(long heapBytes, List<Integer> ranksAsked, int peersPublished) {}

    @ParameterizedTest
    @EnumSource(names = {"SHM", "TCP"})
    void tenThousandRanksCostNoMoreThanTwoHundred(CoreSettings.Transports transport) {
        Messages.with(CoreSettings.TRANSPORTS, transport, () -> {
            Cost few = cheapestOfThree(200);
            Cost many = cheapestOfThree(10_000);

            assertThat(many.ranksAsked).containsExactly(1);
            assertThat(many.peersPublished).isEqualTo(few.peersPublished);
            assertThat(many.heapBytes - few.heapBytes).as("under a byte a rank").isLessThan(10_000 - 200);
        });
    }

    /** The first run also loads classes. */
    private static Cost cheapestOfThree(int size) {
        Cost least = measure(size);
        for (int i = 0; i < 2; i++) {
            Cost next = measure(size);
            if (next.heapBytes < least.heapBytes) least = next;
        }
        return least;
    }

    private static Cost measure(int size) {
        List<Job> real = Job.inMemory("large", 2);
        SimulatedJob job = new SimulatedJob(real.getFirst(), size);
        CompletableFuture<Communicator> other = CompletableFuture.supplyAsync(
                () -> Endpoint.open(new SimulatedJob(real.getLast(), size)).world(), Thread.ofPlatform()::start);
        long before = THREADS.getCurrentThreadAllocatedBytes();
        Communicator world = Endpoint.open(job).world();
        Messages.sendLong(world, size, 1, 0);
        long heapBytes = THREADS.getCurrentThreadAllocatedBytes() - before;
        try (Mpit mpit = Mpit.open()) {
            assertThat(world.size()).isEqualTo(size);
            assertThat(Messages.receiveLong(other.join(), Communicator.ANY_SOURCE, 0))
                    .isEqualTo(size);
            int peers =
                    mpit.objects(mpit.pvar("comm_peer_messages_sent").binding()).size();
            return new Cost(heapBytes, job.asked(), peers);
        } finally {
            CompletableFuture<Void> ending = Ranks.inThread(() -> Ranks.kill(other.join()));
            Ranks.kill(world);
            ending.join();
        }
    }
}
