package io.mpit.system.messages;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.testing.Command;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.NetworkNamespace;
import io.mpit.testing.Programs;
import io.mpit.testing.Running;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A job on three machines, which are network namespaces on a bridge in a fourth. Ranks 0 and 1 share the first. The
 * launcher never learns of a rank's end, so all that the ranks know comes from their transports.
 */
class OutageTest {
    private static final int RANKS = 4;

    private final List<NetworkNamespace> namespaces = new ArrayList<>();

    @TempDir
    Path folder;

    @BeforeEach
    void wireMachines() {
        NetworkNamespace hub = new NetworkNamespace();
        namespaces.add(hub);
        hub.ip("link", "add", "name", "hub", "up", "type", "bridge");
        // The C library resolves no address on a host whose only one is 127.0.0.1.
        hub.ip("address", "add", "127.0.0.2/8", "dev", "lo");
        for (int number = 1; number <= 3; number++) {
            NetworkNamespace machine = new NetworkNamespace();
            namespaces.add(machine);
            hub.ip(
                    "link",
                    "add",
                    "name",
                    "port" + number,
                    "type",
                    "veth",
                    "peer",
                    "name",
                    "eth0",
                    "netns",
                    machine.pid());
            hub.ip("link", "set", "port" + number, "master", "hub", "up");
            machine.ip("address", "add", "192.0.2." + number + "/24", "dev", "eth0");
            machine.ip("link", "set", "eth0", "up");
        }
    }

    @AfterEach
    void removeMachines() {
        namespaces.forEach(NetworkNamespace::close);
    }

    @Test
    void aCutLinkIsAnErrorThatNamesThePeerOnBothSides() {
        try (Running job = start(3)) {
            assertThat(job.awaitLines("is ready", RANKS))
                    .anyMatch(line -> line.matches("rank 0 .* and 1=shm 2=tcp 3=tcp"))
                    .anyMatch(line -> line.matches("rank 3 .* and 0=tcp 1=tcp 2=tcp"));

            namespaces.getFirst().ip("link", "set", "port3", "nomaster");

            assertThat(job.awaitLines("was told", 2 * RANKS))
                    .allMatch(line ->
                            line.matches("rank [012] .*: .*rank 3 has failed.*|rank 3 .*: .*rank [012] has failed.*"));
            job.awaitLines("goes on", RANKS - 1);
            assertThat(job.awaitLines("exited", RANKS)).containsOnly("exited with 0");
        }
    }

    @Test
    void aStoppedRankIsWaitedForQuietlyAndAKilledOneIsAnError() {
        try (Running job = start(1)) {
            job.awaitLines("is ready", RANKS);
            long victim = Long.parseLong(job.awaitLine("rank 1 is ready").split("pid | and", -1)[1]);

            Running.signal(victim, "STOP");
            List<String> blocked = job.awaitLines("was blocked", RANKS - 1);
            System.out.println(blocked);
            assertThat(blocked).allMatch(line -> Long.parseLong(line.split(": ", 2)[1]) < 50);
            Running.signal(victim, "CONT");
            job.awaitLines("trades again", RANKS - 1);
            assertThat(job.out()).doesNotContain("was told");

            Running.signal(victim, "KILL");
            assertThat(job.awaitLines("was told", 2 * (RANKS - 1)))
                    .allMatch(line -> line.contains("rank 1 has failed"));
            job.awaitLines("goes on", RANKS - 1);
            assertThat(job.awaitLines("exited", RANKS))
                    .filteredOn("exited with 0"::equals)
                    .hasSize(RANKS - 1);
        }
    }

    private Running start(int victim) {
        String onItsMachine = """
                machine=$((PMI_RANK > 0 ? PMI_RANK : 1))
                holder=$(echo "$0" | cut -d, -f$machine)
                MPIT_COMM_NODE_NAME=machine$machine nsenter --net=/proc/$holder/ns/net "$@"
                echo exited with $?
                exec sleep 600
                """;
        String holders = namespaces.get(1).pid() + "," + namespaces.get(2).pid() + ","
                + namespaces.get(3).pid();
        Command job = new MpitCommand(folder)
                .command("java", "-Xmx64m", "-XX:TieredStopAtLevel=1", MpitCommand.program(Outage.class), victim)
                .env("MPIT_COMM_TCP_TIMEOUT", "2s")
                .under("sh", "-c", onItsMachine, holders)
                .under("-launcher", "fork", "-hosts", "127.0.0.1:2,127.0.0.2,127.0.0.3", "-n", RANKS)
                .under(Programs.require("mpiexec.mpich"));
        return namespaces.getFirst().enter(job).start();
    }
}
