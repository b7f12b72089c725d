package io.mpit.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class EndpointLockTest {
    private static final int VISITS = 500;

    private long count;
    private volatile long favouriteUses;

    @Test
    void noUpdateIsLostWhileTheBiasEndsAndReturns() {
        EndpointLock lock = new EndpointLock(2);
        CompletableFuture<Void> visitor = CompletableFuture.runAsync(() -> {
            for (int i = 0; i < VISITS; i++) {
                long seen = favouriteUses;
                while (favouriteUses < seen + 200) Thread.onSpinWait();
                increment(lock);
            }
        });
        long uses = 0;
        while (!visitor.isDone()) {
            for (int i = 0; i < 100; i++, uses++) increment(lock);
            favouriteUses = uses;
        }
        visitor.join();
        assertThat(count).isEqualTo(uses + VISITS);
    }

    private void increment(EndpointLock lock) {
        lock.lock();
        long before = count;
        Thread.onSpinWait();
        count = before + 1;
        lock.unlock();
    }
}
