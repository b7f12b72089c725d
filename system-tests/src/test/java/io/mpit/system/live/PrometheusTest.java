package io.mpit.system.live;

import static io.mpit.system.live.KnownTraffic.sentBy;
import static io.mpit.system.live.Ranks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.mpit.examples.provider.TwoPools;
import io.mpit.testing.Build;
import io.mpit.testing.Command;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.NetworkNamespace;
import io.mpit.testing.Ports;
import io.mpit.testing.Programs;
import io.mpit.testing.Running;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code mpit serve}, the alert rules and the dashboard, held to the real Prometheus. */
class PrometheusTest {
    private static final Path RULES = Build.root().resolve("docs/monitoring/alerts.yml");
    private static final Path DASHBOARD = Build.root().resolve("docs/monitoring/dashboard.json");

    private final Path folder;
    private final MpitCommand mpit;

    PrometheusTest(@TempDir Path folder) {
        this.folder = folder;
        mpit = new MpitCommand(folder);
    }

    @Test
    void prometheusFollowsAJobFromItsStartToItsDeath() throws IOException {
        int port = Ports.free();
        Path totals = folder.resolve("totals.prom");
        List<?> options = List.of("--job", "known", "--instrument", "full", "--metrics-file", totals, Ranks.SMALL);
        try (PrometheusServer prometheus = new PrometheusServer(folder, port, RULES);
                Running server = mpit.command("serve", "--port", port).start();
                Running job = mpit.run(2, options, KnownTraffic.class).start()) {
            String endpoint = server.awaitErrLine("serving ").split("serving ", 2)[1];
            Ranks ranks = Ranks.of(job, 2);

            prometheus.awaitValue("sum(mpit_comm_messages_sent_total{mpit_job='known'})", sentBy(0) + sentBy(1));
            JsonNode hostile = prometheus.await("mpit_comm_messages_sent_total == 5", series -> series.size() == 2);
            assertThat(hostile.findValuesAsText("communicator")).containsOnly(KnownTraffic.HOSTILE);
            Scrape.of(endpoint).passesPromtool();

            // The job does not need its watcher.
            server.signal("STOP");
            job.send("flood");
            job.awaitLine("flooding");
            server.signal("CONT");
            List<String> queries =
                    new ObjectMapper().readTree(DASHBOARD.toFile()).findValuesAsText("expr");
            assertThat(queries).isNotEmpty();
            for (String query : queries) {
                prometheus.await(
                        query.replace("$job", "known").replace("$rank", ".*").replace("$__rate_interval", "1m"),
                        series -> !series.isEmpty() && !series.toString().contains("NaN"));
            }
            // Rules are tested on made-up series, which says nothing if a name is not a real one.
            String scraped = Scrape.of(endpoint).text();
            assertThat(Files.readString(RULES).split("[^\\w:]+", -1))
                    .filteredOn(word -> word.startsWith("mpit_") && !word.equals("mpit_job"))
                    .allSatisfy(metric -> assertThat(scraped).contains("# TYPE " + metric + " "));

            ranks.signal(1, "KILL");
            prometheus.awaitValue("ALERTS{alertname='MpitRankDied', mpit_job='known', rank='1'}", 1);
            assertThat(job.await().status()).isNotZero();
            assertThat(new Scrape(Files.readString(totals)).sum("mpit_comm_messages_sent_total", "rank=1"))
                    .isGreaterThanOrEqualTo((double) sentBy(1));
        }
    }

    @Test
    void theRulesFireWhenTheyShouldAndOnlyThen() throws IOException {
        Path cases = Build.classPathOf(getClass()).resolve("io/mpit/system/live/alert-cases.yml");
        Files.copy(RULES, folder.resolve("alerts.yml"));

        Command.of(Programs.require("promtool"), "test", "rules", Files.copy(cases, folder.resolve("cases.yml")))
                .run()
                .succeeded();
    }

    @Test
    void twoPoolsOfAProgramWithoutRanksAppearInGetAndInScrapes() throws IOException {
        String classPath = Stream.of("mpit-api", "mpit-impl", "HdrHistogram", "examples")
                .map(jar -> Build.distribution().resolve("lib", jar + ".jar").toString())
                .collect(Collectors.joining(File.pathSeparator));
        try (Running server = mpit.command("serve", "--port", 0).start();
                Running pools = mpit.adopt(
                                Command.of(Build.jdkProgram("java"), "-cp", classPath, TwoPools.class.getName()))
                        .start()) {
            String endpoint = server.awaitErrLine("serving ").split("serving ", 2)[1];
            pools.awaitLine("pid ");
            eventually().untilAsserted(() -> {
                Scrape scrape = Scrape.of(endpoint);
                assertThat(scrape.values("mpit_pool_tasks_done_total", "pool=quick"))
                        .containsExactly(30.0);
                assertThat(scrape.values("mpit_pool_tasks_queued", "pool=slow")).containsExactly(3.0);
                assertThat(scrape.values("mpit_pool_busy", "pool=slow")).containsExactly(2.0);
            });
            assertThat(get("pool_tasks_done", "quick")).isEqualTo("30\n");

            mpit.command("set", "pool_threads", 5, "--object", "slow").run().succeeded();
            eventually().until(() -> get("pool_busy", "slow").equals("5\n"));

            pools.send("");
            pools.await().succeeded();
            assertThat(Scrape.of(endpoint).text()).doesNotContain("pool");
        }
    }

    @Test
    void underALauncherANodeHasOneEndpointAndOneFileForAllItsRanks() throws IOException {
        Path launcher = Programs.require("mpiexec.mpich");
        Path curl = Programs.require("curl");
        Path totals = folder.resolve("totals.prom");
        try (NetworkNamespace network = new NetworkNamespace()) {
            network.ip("address", "add", "127.0.0.2/8", "dev", "lo");
            Command rank = mpit.command(
                    "java",
                    "--prometheus",
                    9464,
                    "--metrics-file",
                    totals,
                    Ranks.SMALL,
                    MpitCommand.program(KnownTraffic.class));
            try (Running job = network.enter(rank.under(launcher, "-launcher", "fork", "-hosts", "127.0.0.1", "-n", 2))
                    .start()) {
                Ranks.of(job, 2);
                Command scrape = Command.of(curl, "-sS", "--noproxy", "*", "http://127.0.0.1:9464/metrics");
                assertHasBothRanks(network.enter(scrape).run().succeeded().out());
                job.send("end");
                job.await().succeeded();
            }
        }
        assertHasBothRanks(Files.readString(totals));
    }

    private static void assertHasBothRanks(String metrics) {
        assertThat(new Scrape(metrics).sum("mpit_comm_messages_sent_total"))
                .isEqualTo((double) (sentBy(0) + sentBy(1)));
    }

    private String get(String variable, String pool) {
        return mpit.command("get", variable, "--object", pool).run().succeeded().out();
    }
}
