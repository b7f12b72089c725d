package io.mpit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class RegionTest {
    private final long thread = Thread.currentThread().threadId();

    @Test
    void anyThreadSeesTheOpenRegionsOfAnother() {
        try (var _ = Mpit.region("outer");
                var _ = Mpit.region("inner")) {
            assertThat(CompletableFuture.supplyAsync(() -> Region.of(thread)).join())
                    .containsExactly("outer", "inner");
        }
        assertThat(Region.of(thread)).isEmpty();
    }

    @Test
    void leavingARegionLeavesThoseInsideIt() {
        Region outer = Mpit.region("outer");
        Region forgotten = Mpit.region("forgotten");
        outer.close();
        try (var _ = Mpit.region("next")) {
            forgotten.close();
            outer.close();
            assertThat(Region.of(thread)).containsExactly("next");
        }
    }
}
