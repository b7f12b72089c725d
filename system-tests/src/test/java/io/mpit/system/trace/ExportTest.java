package io.mpit.system.trace;

import static io.mpit.system.trace.KnownTraffic.NAME;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.mpit.testing.Build;
import io.mpit.testing.Command;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.Programs;
import io.mpit.testing.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each format's own tool reads what {@link KnownTraffic} did. */
class ExportTest {
    private static final String RING = """
            ENTER Region: NAME
            ENTER Region: MPI_Irecv
            MPI_IRECV_REQUEST Request: 1
            LEAVE Region: MPI_Irecv
            ENTER Region: MPI_Barrier
            MPI_COLLECTIVE_BEGIN
            MPI_COLLECTIVE_END Operation: BARRIER, Communicator: MPI_COMM_WORLD, Root: NONE, Sent: 0, Received: 0
            LEAVE Region: MPI_Barrier
            ENTER Region: MPI_Send
            MPI_SEND Receiver: %d, Communicator: MPI_COMM_WORLD, Tag: 1, Length: 8
            LEAVE Region: MPI_Send
            ENTER Region: MPI_Wait
            MPI_IRECV Sender: %d, Communicator: MPI_COMM_WORLD, Tag: 1, Length: 8, Request: 1
            LEAVE Region: MPI_Wait
            LEAVE Region: NAME
            """;
    private static final String BROADCAST = """
            ENTER Region: MPI_Ibcast
            NON_BLOCKING_COLLECTIVE_REQUEST Request: %d
            LEAVE Region: MPI_Ibcast
            ENTER Region: MPI_Wait
            NON_BLOCKING_COLLECTIVE_COMPLETE Operation: BCAST, Communicator: NAME, Root: 0, Sent: %d, Received: %d, Request: %1$d
            LEAVE Region: MPI_Wait
            """;

    @TempDir
    static Path directory;

    private static MpitCommand mpit;
    private static Path trace;

    @BeforeAll
    static void recordARun() {
        mpit = new MpitCommand(directory);
        trace = directory.resolve("a trace");
        Result job = mpit.run(3, List.of("--trace", trace, "--jfr", trace), KnownTraffic.class)
                .run()
                .succeeded();
        assertThat(job.err()).isEmpty();
    }

    @Test
    void otf2PrintGivesExactlyTheProgramsEvents() {
        Path otf2Print = Programs.require("otf2-print");
        // The second export replaces the first.
        for (int i = 0; i < 2; i++) {
            mpit.command("export", trace, "--format", "otf2").run().succeeded();
        }
        Result printed = Command.of(otf2Print, "-Werror", trace.resolve("otf2/traces.otf2"))
                .run()
                .succeeded();

        assertThat(printed.out() + printed.err()).doesNotContain("INVALID");
        assertThat(eventsOf(0, printed)).isEqualTo(RING.formatted(1, 2) + """
                ENTER Region: MPI_Recv
                MPI_RECV Sender: 2, Communicator: MPI_COMM_WORLD, Tag: 2, Length: 400000
                LEAVE Region: MPI_Recv
                """ + BROADCAST.formatted(2, 0, 16));
        assertThat(eventsOf(1, printed)).isEqualTo("""
                ENTER Region: MPI_Recv
                LEAVE Region: MPI_Recv
                """ + RING.formatted(2, 0) + """
                ENTER Region: MPI_Recv
                MPI_RECV Sender: 0, Communicator: NAME, Tag: 3, Length: 12
                LEAVE Region: MPI_Recv
                """ + BROADCAST.formatted(2, 0, 16));
        assertThat(eventsOf(2, printed)).isEqualTo(RING.formatted(0, 1) + """
                ENTER Region: MPI_Isend
                MPI_ISEND Receiver: 0, Communicator: MPI_COMM_WORLD, Tag: 2, Length: 400000, Request: 2
                LEAVE Region: MPI_Isend
                ENTER Region: MPI_Wait
                MPI_ISEND_COMPLETE Request: 2
                LEAVE Region: MPI_Wait
                ENTER Region: MPI_Send
                MPI_SEND Receiver: 1, Communicator: NAME, Tag: 3, Length: 12
                LEAVE Region: MPI_Send
                """ + BROADCAST.formatted(3, 16, 0));
    }

    /** Leaves out times and the numbers of definitions, and counts the rank's requests from 1. */
    private static String eventsOf(int rank, Result printed) {
        StringBuilder events = new StringBuilder();
        for (String line : printed.out().replace(NAME, "NAME").lines().toList()) {
            String[] columns = line.split(" +", 4);
            if (columns.length == 4 && columns[1].equals(String.valueOf(rank))) {
                String attributes = columns[3].replaceAll(" <\\d+>|\"", "").replace(" (NAME)", "");
                events.append((columns[0] + " " + attributes).strip()).append('\n');
            }
        }
        Map<String, Integer> requests = new HashMap<>();
        return Pattern.compile("Request: \\d+")
                .matcher(events)
                .replaceAll(found -> "Request: " + requests.computeIfAbsent(found.group(), _ -> requests.size() + 1));
    }

    @Test
    void perfettoFindsOneArrowForEachMessageFromSenderToReceiver() {
        try (PerfettoUi perfetto = new PerfettoUi()) {
            mpit.command("export", trace, "--format", "perfetto").run().succeeded();
            perfetto.open(trace.resolve("trace.pftrace"));
            String slices = """
                    with placed as (
                      select slice.*, process.name as rank, thread.name as thread from slice
                      join thread_track on slice.track_id = thread_track.id join thread using (utid) join process using (upid))
                    """;

            assertThat(perfetto.query(slices + """
                    select tail.rank as a, tail.name as b, head.rank as c, head.name as d,
                      extract_arg(head.arg_set_id, 'debug.bytes') as bytes
                    from flow join placed tail on slice_out = tail.id join placed head on slice_in = head.id"""))
                    .containsExactlyInAnyOrder(
                            "rank 0 | message sent | rank 1 | message received | 8",
                            "rank 1 | message sent | rank 2 | message received | 8",
                            "rank 2 | message sent | rank 0 | message received | 8",
                            "rank 2 | message sent | rank 0 | message received | 400000",
                            "rank 2 | message sent | rank 1 | message received | 12");
            assertThat(perfetto.query(slices + """
                    select name, depth from placed where rank = 'rank 0' and category in ('region', 'call') order by ts"""))
                    .containsExactly(
                            NAME + " | 0",
                            "irecv | 1",
                            "barrier | 1",
                            "send | 1",
                            "wait | 1",
                            "recv | 0",
                            "start | 0",
                            "wait | 0");
            assertThat(perfetto.query(slices + "select distinct thread from placed"))
                    .containsExactly(NAME);
            assertThat(perfetto.query("select name from slice where dur < 0")).isEmpty();
            assertThat(perfetto.query("select name from stats where value > 0 and severity != 'info'"))
                    .isEmpty();
        }
    }

    @Test
    void jfrPrintReadsOurEventsBesideTheJvms() throws IOException {
        Path recording = trace.resolve("rank-2.jfr");
        String types =
                "io.mpit.Call,io.mpit.Region,io.mpit.comm_send_posted,jdk.JVMInformation,jdk.InitialEnvironmentVariable";
        Result printed = Command.of(Build.jdkProgram("jfr"), "print", "--json", "--events", types, recording)
                .env("LC_ALL", "C.UTF-8")
                .run()
                .succeeded();
        JsonNode events = new ObjectMapper().readTree(printed.out()).at("/recording/events");

        assertThat(values(events, "io.mpit.Call", "operation"))
                .containsExactly("irecv", "barrier", "send", "wait", "isend", "wait", "send", "start", "wait");
        assertThat(values(events, "io.mpit.comm_send_posted", "bytes")).containsExactly("8", "400000", "12");
        assertThat(values(events, "io.mpit.Region", "name")).containsExactly(NAME);
        assertThat(values(events, "jdk.JVMInformation", "javaArguments")).contains(KnownTraffic.class.getName());
        assertThat(values(events, "jdk.InitialEnvironmentVariable", "key")).isEmpty();
        assertThat(Files.getPosixFilePermissions(recording)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    private static List<String> values(JsonNode events, String type, String field) {
        List<String> values = new ArrayList<>();
        for (JsonNode event : events) {
            if (event.get("type").asText().equals(type)) {
                values.add(event.get("values").get(field).asText());
            }
        }
        return values;
    }
}
