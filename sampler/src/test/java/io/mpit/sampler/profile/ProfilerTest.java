package io.mpit.sampler.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.mpit.Mpit;
import io.mpit.provider.Counter;
import io.mpit.provider.Distribution;
import io.mpit.provider.Kind;
import io.mpit.provider.Level;
import io.mpit.provider.Metric;
import io.mpit.provider.Published;
import io.mpit.provider.ThisProcess;
import io.mpit.provider.Topic;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The profiler as a library, in a process that has variables of its own and no communication core. */
class ProfilerTest {
    private static final Topic SHOP = Topic.of("shop", "A made-up library.");
    private static final Kind TILL = Kind.of("till");
    private static final Metric<Counter> SALES =
            SHOP.pvar("shop_sales", "Sales.").per(TILL).counter();
    private static final Metric<Level> QUEUE = SHOP.pvar("shop_queue_peak", "The longest queue.")
            .peakOf(SHOP.pvar("shop_queue", "The queue.").per(TILL).level());
    private static final Metric<Distribution> PRICES =
            SHOP.pvar("shop_prices", "Prices.").costly().histogram();

    @Test
    void recordsAnyProvidersVariablesButNotThoseOfAPause() {
        try (Mpit mpit = Mpit.open();
                Published till = TILL.publish("front")) {
            SALES.of(till).add(1000);
            QUEUE.of(till).set(50);
            QUEUE.of(till).set(0);
            Profiler profiler = Profiler.start(mpit);
            assertThat(PRICES.enabled()).isTrue();

            SALES.of(till).add(3);
            PRICES.ofProcess().record(64);
            QUEUE.of(till).set(7);
            QUEUE.of(till).set(0);
            ThisProcess.profileControl(0);
            SALES.of(till).add(500);
            PRICES.ofProcess().record(8);
            ThisProcess.profileControl(1);
            SALES.of(till).add(4);
            assertThat(profiler.profile().span().complete()).isFalse();
            Profile profile = profiler.stop();

            assertThat(PRICES.enabled()).isFalse();
            assertThat(profile.span().complete()).isTrue();
            assertThat(profile.total("shop_sales")).isEqualTo(7);
            assertThat(profile.total("shop_queue_peak")).isEqualTo(7);
            Profile.ObjectTable tills = profile.objects("till").orElseThrow();
            assertThat(tills.total(tills.rows().getFirst(), "shop_sales")).isEqualTo(7);
            assertThat(profile.histograms().getFirst().intervals().stream().flatMap(List::stream))
                    .containsExactly(new Profile.Bucket(64, 1));
            assertThat(profile.slices().stream().mapToLong(Slice::nanos).sum())
                    .isEqualTo(profile.span().nanos());
        }
    }

    @Test
    void followsVariablesThatComeAndGo() {
        try (Mpit mpit = Mpit.open();
                Profiler profiler = Profiler.start(mpit)) {
            Metric<Counter> refunds = SHOP.pvar("shop_refunds", "Refunds.").counter();
            refunds.ofProcess().add(5);
            assertThat(profiler.profile().total("shop_refunds")).isEqualTo(5);
            refunds.withdraw();

            Profile profile = profiler.stop();

            assertThat(profile.span().complete()).isTrue();
            assertThat(profile.total("shop_refunds")).isEqualTo(5);
        }
    }

    @Test
    void countsRegionsUnderThoseThatWereOpenBeforeAndBoundsTheirNumber() {
        try (Mpit mpit = Mpit.open();
                var _ = Mpit.region("day");
                Profiler profiler = Profiler.start(mpit)) {
            for (int i = 0; i < 3; i++) Mpit.region("sale").close();
            assertThat(profiler.profile().regions())
                    .extracting(Profile.Region::path, Profile.Region::calls)
                    .containsExactly(tuple(List.of("day"), 1L), tuple(List.of("day", "sale"), 3L));

            for (int i = 0; i < 2 * RegionTimes.MOST_PATHS; i++) {
                Mpit.region("sale " + i).close();
            }

            assertThat(profiler.stop().regions()).hasSize(RegionTimes.MOST_PATHS);
        }
    }
}
