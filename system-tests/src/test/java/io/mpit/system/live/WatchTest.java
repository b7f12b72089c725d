package io.mpit.system.live;

import static io.mpit.system.live.KnownTraffic.BYTES;
import static io.mpit.system.live.KnownTraffic.HOSTILE;
import static io.mpit.system.live.KnownTraffic.HOSTILE_MESSAGES;
import static io.mpit.system.live.KnownTraffic.sentBy;
import static io.mpit.system.live.Ranks.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.mpit.Mpit;
import io.mpit.testing.Command;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.Ports;
import io.mpit.testing.Result;
import io.mpit.testing.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import javax.management.JMException;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One job with known traffic, seen through every command, JMX and scrapes. The tests that change it come last. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@SuppressWarnings("BanJNDI") // The JMX ports are those of our own job, on loopback.
class WatchTest {
    private static final int SIZE = 3;
    private static final int CHANGES_THE_JOB = Order.DEFAULT + 1;
    private static final String SENT = "mpit_comm_messages_sent_total";
    private static final String HOSTILE_AS_SHOWN = HOSTILE.replace("\n", "\\n").replace("\u001b", "\\u001b");

    @TempDir
    static Path folder;

    private static MpitCommand mpit;
    private static Running job;
    private static Ranks ranks;
    private static String endpoint;
    private static JsonNode listing;

    @BeforeAll
    static void startJob() throws IOException {
        mpit = new MpitCommand(folder);
        List<?> options = List.of(
                List.of("--job", "known", "--instrument", "full", "--prometheus", 0),
                List.of("--jmx-port", Ports.freeRange(SIZE), "--metrics-file", folder.resolve("final.prom")),
                Ranks.SMALL);
        job = configured(mpit.run(SIZE, options, KnownTraffic.class)).start();
        ranks = Ranks.of(job, SIZE);
        endpoint = job.awaitErrLine("serving ").split("serving ", 2)[1];
        listing = json("ps");
    }

    @AfterAll
    static void endJob() {
        job.close();
    }

    @Test
    void theApiGetJmxAndAScrapeGiveTheSameExactCounts() throws IOException, JMException {
        JsonNode messages = json("get", "comm_messages_sent");
        JsonNode bytes = json("get", "comm_bytes_sent");
        Scrape scrape = Scrape.of(endpoint);
        for (int rank = 0; rank < SIZE; rank++) {
            String label = "rank=" + rank;
            assertThat(List.of(
                            ranks.number(rank, 0),
                            messages.get(rank).get("value").asLong(),
                            attribute(rank, "io.mpit:type=Performance,*", "comm_messages_sent"),
                            (long) scrape.sum(SENT, "mpit_job=known", label)))
                    .containsOnly(sentBy(rank));
            assertThat(List.of(
                            ranks.number(rank, 1),
                            bytes.get(rank).get("value").asLong(),
                            attribute(rank, "io.mpit:type=Performance,*", "comm_bytes_sent"),
                            (long) scrape.sum("mpit_comm_bytes_sent_total", label),
                            (long) scrape.sum("mpit_comm_message_size_bytes_sum", label)))
                    .containsOnly(sentBy(rank) * BYTES);
            assertThat(scrape.sum("mpit_comm_messages_received_total", "rank=" + (rank + 1) % SIZE))
                    .isEqualTo((double) sentBy(rank));
        }
        assertThat(scrape.sum("mpit_comm_message_size_bytes_bucket", "rank=0", "le=64.0"))
                .isZero();
        assertThat(scrape.sum("mpit_comm_message_size_bytes_bucket", "rank=0", "le=128.0"))
                .isEqualTo((double) sentBy(0));
    }

    @Test
    void everyKindOfTargetGivesTheBareValue() {
        String page = listing.get(1).get("page").asText();
        for (List<?> target : List.of(
                List.of("--job", "known", "--rank", 1),
                List.of("--pid", ranks.pid(1)),
                List.of("--page", page),
                List.of("--jmx", listing.get(1).get("jmx").asText()))) {
            assertThat(run("get", "comm_messages_sent", target).succeeded().out())
                    .isEqualTo(sentBy(1) + "\n");
        }
    }

    @Test
    void psListsRanksWithTheirPidsAndJmxUrls() {
        List<String> lines = run("ps").succeeded().lines();

        assertThat(lines).hasSize(1 + SIZE);
        for (int rank = 0; rank < SIZE; rank++) {
            assertThat(lines.get(1 + rank))
                    .matches("known +\\w+ +" + rank + " +" + ranks.pid(rank)
                            + " .*KnownTraffic +service:jmx:.*127.0.0.1.*");
        }
    }

    @Test
    void aProgramThatRunsFromItsSourceIsListedByThatFile(@TempDir Path own) throws IOException {
        Path source = Files.writeString(own.resolve("Lone.java"), """
                void main() throws Exception {
                    mpi.MPI.Init(new String[0]);
                    IO.readln("ready\\n");
                }
                """);
        MpitCommand alone = new MpitCommand(own);
        try (Running lone = alone.command("java", Ranks.SMALL, source).start()) {
            lone.awaitLine("ready");

            assertThat(alone.command("ps").run().succeeded().lines().getLast())
                    .startsWith("Lone ")
                    .endsWith("Lone.java");
        }
    }

    @Test
    void aJmxPortWantsThePasswordThatOnlyItsOwnerCanRead() throws IOException {
        JMXServiceURL url = new JMXServiceURL(listing.get(0).get("jmx").asText());

        assertThatThrownBy(() -> JMXConnectorFactory.connect(url)).isInstanceOf(SecurityException.class);
        assertThat(Files.getPosixFilePermissions(passwordFile()))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        Path wrong = Files.writeString(folder.resolve("wrong"), "mpit guess\r\n");
        assertThat(run("get", "comm_state", "--jmx", url, "--jmx-password-file", wrong)
                        .errorLine(1))
                .containsIgnoringCase("password");
    }

    @Test
    void aHostileNameStaysText() throws IOException, JMException {
        assertThat(run("get", "--each", "--rank", 0, "comm_messages_sent")
                        .succeeded()
                        .lines())
                .hasSize(4)
                .anyMatch(line -> line.contains(HOSTILE_AS_SHOWN));
        assertThat(json("get", "--each", "comm_messages_sent").findValuesAsText("object"))
                .contains(HOSTILE);
        eventually()
                .untilAsserted(() -> assertThat(json("queues").findValuesAsText("communicator"))
                        .contains(HOSTILE));
        assertThat(run("queues").succeeded().out()).contains(HOSTILE_AS_SHOWN).doesNotContain("\u001b", "\n<script>");
        assertThat(Scrape.of(endpoint).values(SENT, "communicator=" + HOSTILE))
                .hasSize(SIZE)
                .containsOnly((double) HOSTILE_MESSAGES);
        String bean = "io.mpit:type=Communicator,name=" + ObjectName.quote(HOSTILE) + ",*";
        assertThat(attribute(0, bean, "comm_messages_sent")).isEqualTo(HOSTILE_MESSAGES);
    }

    @Test
    void varsNeedsNoJobAndShowsATargetsSettings() throws IOException {
        Result listed =
                new MpitCommand(folder.resolve("empty")).command("vars").run().succeeded();
        assertThat(listed.out())
                .contains("comm_eager_limit = ", "The largest message that is sent without", "comm_state  (");

        JsonNode level = json("vars", "--rank", 0, "instrument").get(0);
        assertThat(level.get("default").asText()).isEqualTo("counters");
        assertThat(level.get("value").asText()).isEqualTo("full");
    }

    @Test
    void setReportsEachRanksResult() throws IOException {
        assertThat(run("set", "--job", "known", "comm_eager_limit", "16 KiB")
                        .succeeded()
                        .lines())
                .filteredOn(line -> line.contains("applied: comm_eager_limit = 16384"))
                .hasSize(SIZE);
        assertThat(Scrape.of(endpoint).values("mpit_comm_eager_limit_bytes"))
                .containsExactly(16384.0, 16384.0, 16384.0);

        JsonNode refusals = new ObjectMapper()
                .readTree(run("set", "jmx=false", "--json").exitedWith(1).out());
        assertThat(refusals.findValuesAsText("error")).hasSize(SIZE).containsOnly("CVAR_SET_NEVER");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            get comm_mesages_sent          | did you mean comm_messages_sent
            get comm_state --rank 3        | has 3 ranks, so no rank 3
            get comm_state --job other     | no job named 'other'
            set comm_messages_sent 1       | is a performance variable
            set comm_eager_limit lots      | 'lots'
            top --interval soon            | 'soon' is not a time
            serve --port 70000             | is not a port
            """, quoteCharacter = '"')
    void aWrongCallGetsOneLineThatNamesTheCause(String call, String cause) {
        assertThat(run(List.of(call.split(" ", -1))).errorLine(2)).contains(cause);
    }

    @Test
    void aResultThatCannotBeWrittenIsAFailure() {
        Command full = mpit.command("get", "comm_state").under("sh", "-c", "exec \"$@\" >/dev/full", "sh");

        assertThat(full.env("LC_ALL", "C").run().errorLine(1)).contains("No space left");
    }

    @Test
    void aPortThatIsTakenStopsAJobBeforeItStarts() {
        String port = endpoint.replaceAll(".*:|/metrics", "");
        for (String option : List.of("--prometheus", "--jmx-port")) {
            assertThat(configured(mpit.run(1, List.of(option, port), KnownTraffic.class))
                            .run()
                            .errorLine(1))
                    .contains("cannot listen on 127.0.0.1:" + port);
        }
    }

    @Test
    @Order(CHANGES_THE_JOB)
    void aStoppedRankIsStaleAndCanStillBeRead() throws IOException {
        ranks.signal(2, "STOP");
        try {
            eventually().until(() -> json("ps").get(2).get("state").asText().equals("stale"));

            assertThat(run("get", "--rank", 2, "comm_messages_sent").succeeded().out())
                    .isEqualTo(sentBy(2) + "\n");
            Scrape scrape = Scrape.of(endpoint);
            assertThat(scrape.sum(SENT, "rank=2")).isEqualTo((double) sentBy(2));
            assertThat(scrape.sum("mpit_up", "rank=2")).isEqualTo(1);
            assertThat(scrape.sum("mpit_heartbeat_age_seconds", "rank=2")).isGreaterThan(2);
            assertThat(run("queues").succeeded().out()).contains("stopped or frozen");
            assertThat(run("set", "comm_eager_limit", "4k")
                            .exitedWith(1)
                            .lines()
                            .getLast())
                    .contains("2  no answer");
        } finally {
            ranks.signal(2, "CONT");
        }
        eventually().until(() -> json("ps").get(2).get("state").asText().equals("live"));
    }

    @Test
    @Order(CHANGES_THE_JOB + 1)
    void seriesGoWithTheirObjectAndTheTotalStays() throws IOException {
        job.send("free");
        job.awaitLine("done");

        Scrape scrape = Scrape.of(endpoint);
        assertThat(scrape.text()).doesNotContain("<script>");
        assertThat(scrape.sum(SENT, "rank=1")).isEqualTo((double) sentBy(1));
    }

    @Test
    @Order(CHANGES_THE_JOB + 2)
    void aThousandScrapesUnderLoadAreEachConsistent() throws IOException {
        job.send("flood");
        job.awaitLine("flooding");
        double earlier = 0;
        for (int i = 0; i < 1000; i++) {
            Scrape scrape = Scrape.of(endpoint);
            List<Double> buckets = scrape.values("mpit_comm_receive_latency_seconds_bucket", "rank=1");
            assertThat(buckets).isSorted().endsWith(scrape.sum("mpit_comm_receive_latency_seconds_count", "rank=1"));
            assertThat(buckets.getFirst()).isNotNegative();
            assertThat(scrape.sum(SENT)).isGreaterThanOrEqualTo(earlier);
            earlier = scrape.sum(SENT);
        }
        job.send("enough");
        job.awaitLines("done", 2);
    }

    @Test
    @Order(CHANGES_THE_JOB + 3)
    void aDeletedPageIsNamedAndItsRankRunsOn() throws IOException {
        Files.delete(Path.of(listing.get(1).get("page").asText()));

        assertThat(run("get", "--rank", 1, "comm_state").errorLine(1)).contains("cannot see rank 1", "deleted");
        assertThat(Scrape.of(endpoint).sum("mpit_up")).isEqualTo(SIZE);
    }

    @Test
    @Order(CHANGES_THE_JOB + 4)
    void theMetricsFileHasTheFinalTotals() throws IOException {
        long sent;
        try (Mpit first = Mpit.attach(Path.of(listing.get(0).get("page").asText()))) {
            sent = first.snapshot().readLong("comm_messages_sent");
        }
        job.closeInput();
        job.await().succeeded();

        Scrape totals = new Scrape(Files.readString(folder.resolve("final.prom")));
        assertThat(totals.sum(SENT, "mpit_job=known", "rank=0")).isEqualTo((double) sent);
        assertThat(totals.sum("mpit_comm_phase", "rank=0", "state=finalized")).isEqualTo(1);
        assertThat(json("ps")).isEmpty();
        totals.passesPromtool();
    }

    /** Reads as a client with nothing but the JDK would, from whichever of the beans has the attribute. */
    private static long attribute(int rank, String beans, String name) throws IOException, JMException {
        Map<String, ?> login = Map.of(
                JMXConnector.CREDENTIALS,
                Files.readString(passwordFile()).strip().split(" ", 2));
        try (JMXConnector client = JMXConnectorFactory.connect(
                new JMXServiceURL(listing.get(rank).get("jmx").asText()), login)) {
            MBeanServerConnection server = client.getMBeanServerConnection();
            ObjectName pattern = new ObjectName(beans);
            return eventually().until(() -> firstValue(server, pattern, name), value -> value >= 0);
        }
    }

    private static long firstValue(MBeanServerConnection server, ObjectName beans, String name)
            throws IOException, JMException {
        for (ObjectName bean : server.queryNames(beans, null)) {
            var found = server.getAttributes(bean, new String[] {name}).asList();
            if (!found.isEmpty()) return (Long) found.getFirst().getValue();
        }
        return -1;
    }

    private static Path passwordFile() {
        return folder.resolve("mpit/jmx.password");
    }

    private static Command configured(Command command) {
        return command.env("XDG_CONFIG_HOME", folder);
    }

    private static Result run(Object... arguments) {
        return configured(mpit.command(arguments)).run();
    }

    private static JsonNode json(Object... arguments) throws IOException {
        return new ObjectMapper()
                .readTree(run(List.of(arguments), "--json").succeeded().out());
    }
}
