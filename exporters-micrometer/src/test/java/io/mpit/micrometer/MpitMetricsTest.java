package io.mpit.micrometer;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.mpit.Mpit;
import io.mpit.PvarHandle;
import io.mpit.Session;
import io.mpit.Unit;
import io.mpit.Verbosity;
import io.mpit.provider.Counter;
import io.mpit.provider.Distribution;
import io.mpit.provider.Kind;
import io.mpit.provider.Metric;
import io.mpit.provider.Published;
import io.mpit.provider.Topic;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class MpitMetricsTest {
    private static final Topic SHOP = Topic.of("shop", "Variables for this test.");

    private final PrometheusMeterRegistry registry =
            new PrometheusMeterRegistry(PrometheusConfig.DEFAULT).throwExceptionOnRegistrationFailure();
    private final MpitMetrics metrics = new MpitMetrics();

    @AfterEach
    void close() {
        metrics.close();
    }

    @Test
    void anyRegistryGetsFreshValuesInBaseUnits() {
        Counter open = SHOP.pvar("shop_open_time", "Time open.").timer().ofProcess();
        SimpleMeterRegistry simple = new SimpleMeterRegistry();
        metrics.bindTo(simple);
        FunctionCounter meter =
                simple.get("mpit.shop.open.time").tag("rank", "0").functionCounter();
        assertThat(meter.count()).isZero();

        open.add(1_500_000_000);

        assertThat(meter.count()).isEqualTo(1.5);
        assertThat(meter.getId().getBaseUnit()).isEqualTo("seconds");
        assertThat(meter.getId().getDescription()).isEqualTo("Time open.");
    }

    @Test
    void twoObjectsCanComeGoAndComeBack() {
        Kind till = Kind.of("till");
        Metric<Counter> sales = SHOP.pvar("shop_sales", "Sales.").per(till).counter();
        metrics.bindTo(registry);
        try (Published left = till.publish("left")) {
            sales.of(left).add(1);
            try (Published right = till.publish("right")) {
                sales.of(right).add(2);
                assertThat(lines("shop_sales_total")).containsExactly("{till=left} 1.0", "{till=right} 2.0");
            }
            assertThat(lines("shop_sales_total")).containsExactly("{till=(other)} 2.0", "{till=left} 1.0");
            try (Published again = till.publish("right")) {
                sales.of(again).add(4);
                assertThat(lines("shop_sales_total"))
                        .containsExactly("{till=(other)} 2.0", "{till=left} 1.0", "{till=right} 4.0");
            }
        }
        metrics.close();
        assertThat(registry.getMeters()).isEmpty();

        try (MpitMetrics rebound = new MpitMetrics()) {
            rebound.bindTo(registry);
            assertThat(lines("shop_sales_total")).containsExactly("{till=(other)} 7.0");
        }
    }

    @Test
    void objectsOfOneNameKeepSeriesOfTheirOwn() {
        Kind door = Kind.of("door");
        Metric<Counter> visits = SHOP.pvar("shop_visits", "Visits.").per(door).counter();
        metrics.bindTo(registry);
        try (Published one = door.publish("main");
                Published two = door.publish("main")) {
            visits.of(one).add(1);
            visits.of(two).add(2);

            assertThat(lines("shop_visits_total"))
                    .containsExactly(
                            "{door=main} 1.0", "{door=main#" + two.mpitObject().id() + "} 2.0");
        }
    }

    @Test
    void aCounterPassesTwoToThe31AndOutlastsTheResetOfAHandle() {
        Counter coins = SHOP.pvar("shop_coins", "Coins.").counter().ofProcess();
        metrics.bindTo(registry);
        try (Mpit mpit = Mpit.open();
                Session session = mpit.newSession()) {
            PvarHandle handle = session.handle(mpit.pvar("shop_coins"));
            handle.start();
            coins.add((1L << 31) + 1);
            handle.reset();
        }
        System.gc();

        assertThat(lines("shop_coins_total")).containsExactly("{} 2.147483649E9");
    }

    @Test
    void peersPastTheLimitAreSummedUp() {
        Kind peer = Kind.of("peer");
        Metric<Counter> calls = SHOP.pvar("shop_peer_calls", "Calls.").per(peer).counter();
        List<Published> peers =
                IntStream.range(0, 100).mapToObj(i -> peer.publish("" + i)).toList();
        peers.forEach(one -> calls.of(one).increment());
        metrics.bindTo(registry);

        assertThat(lines("shop_peer_calls_total")).hasSize(17).contains("{peer=15} 1.0", "{peer=(other)} 84.0");
        peers.forEach(Published::close);
    }

    @Test
    void aDetailOfAnObjectGetsItsSeriesOnceItIsUsed() {
        Kind shelf = Kind.of("shelf");
        Metric<Counter> spills = SHOP.pvar("shop_spills", "Spills.")
                .per(shelf)
                .verbosity(Verbosity.USER_DETAIL)
                .counter();
        metrics.bindTo(registry);
        try (Published top = shelf.publish("top")) {
            assertThat(lines("shop_spills_total")).isEmpty();

            spills.of(top).increment();

            assertThat(lines("shop_spills_total")).containsExactly("{shelf=top} 1.0");
        }
    }

    @Test
    void aHistogramHasExactBucketsInPrometheus() {
        Distribution parcels = SHOP.pvar("shop_parcel", "Parcels.")
                .unit(Unit.BYTES)
                .histogram()
                .ofProcess();
        metrics.bindTo(registry);
        registry.getPrometheusRegistry().register(new PrometheusHistograms(metrics::series));
        for (long size : new long[] {0, 1024, 1025, 1L << 40}) parcels.record(size);

        assertThat(lines("shop_parcel_bytes_bucket"))
                .contains("{le=512.0} 1", "{le=1024.0} 2", "{le=2048.0} 3", "{le=1.073741824E9} 3", "{le=+Inf} 4");
        assertThat(lines("shop_parcel_observations_total")).containsExactly("{} 4.0");
    }

    @Test
    void namesThatPrometheusWouldConfuseStayApart() {
        SHOP.pvar("shop_load", "Load.").unit(Unit.BYTES).counter().ofProcess().add(1);
        SHOP.pvar("shop_load_bytes", "More load.")
                .unit(Unit.BYTES)
                .counter()
                .ofProcess()
                .add(2);
        SHOP.pvar("shop_staff_total", "Staff.").level().ofProcess().increment();
        metrics.bindTo(registry);

        assertThat(lines("shop_load_bytes_total")).containsExactly("{} 1.0");
        assertThat(lines("shop_load_bytes_2_total")).containsExactly("{} 2.0");
        assertThat(lines("shop_staff_total_value")).containsExactly("{} 1.0");
    }

    /** A metric's labels and values, without quotes and without the labels that every series has. */
    private List<String> lines(String metric) {
        metrics.refresh();
        return registry.scrape()
                .lines()
                .filter(line -> line.startsWith("mpit_" + metric + "{"))
                .map(line -> line.replaceAll("^\\w+|(mpit_job|rank)=\"[^\"]*\",?|\"", "")
                        .replace(",}", "}"))
                .toList();
    }
}
