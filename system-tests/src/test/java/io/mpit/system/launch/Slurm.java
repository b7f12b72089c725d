package io.mpit.system.launch;

import static org.awaitility.Awaitility.await;

import io.mpit.testing.Command;
import io.mpit.testing.NetworkNamespace;
import io.mpit.testing.Programs;
import io.mpit.testing.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A Slurm cluster of one node, with its own key and files, inside a network namespace. */
final class Slurm implements AutoCloseable {
    private static final String CONFIGURATION = """
            ClusterName=test
            SlurmctldHost=@HOST@(127.0.0.1)
            SlurmUser=root
            AuthInfo=socket=@DIR@/munge.socket
            CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
            ProctrackType=proctrack/linuxproc
            TaskPlugin=task/none
            MpiDefault=none
            StateSaveLocation=@DIR@
            SlurmdSpoolDir=@DIR@
            SlurmctldPidFile=@DIR@/slurmctld.pid
            SlurmdPidFile=@DIR@/slurmd.pid
            TmpFS=@DIR@
            SlurmdParameters=config_overrides
            SelectType=select/cons_tres
            NodeName=@HOST@ NodeAddr=127.0.0.1 CPUs=16
            PartitionName=all Nodes=ALL Default=YES
            """;

    private final NetworkNamespace network;
    private final Path configuration;
    private final List<Running> daemons = new ArrayList<>();

    Slurm(NetworkNamespace network, Path folder) {
        this.network = network;
        configuration = folder.resolve("slurm.conf");
    }

    void start() throws IOException {
        Path munged = Programs.require("munged");
        Path controller = Programs.require("slurmctld");
        Path node = Programs.require("slurmd");
        Path folder = configuration.getParent();
        String host = Command.of("uname", "-n").run().succeeded().out().strip().split("\\.", 2)[0];
        Files.writeString(configuration, CONFIGURATION.replace("@HOST@", host).replace("@DIR@", folder.toString()));
        Files.writeString(folder.resolve("cgroup.conf"), "CgroupPlugin=cgroup/v1\n");
        byte[] secret = new byte[64];
        new SecureRandom().nextBytes(secret);
        Path key = Files.write(folder.resolve("munge.key"), secret);
        Files.setPosixFilePermissions(key, PosixFilePermissions.fromString("rw-------"));

        Path socket = folder.resolve("munge.socket");
        startDaemon(
                munged,
                "--foreground",
                "--force",
                "--key-file=" + key,
                "--socket=" + socket,
                "--pid-file=" + folder.resolve("munged.pid"),
                "--seed-file=" + folder.resolve("munged.seed"));
        await().atMost(Duration.ofMinutes(2)).until(() -> Files.exists(socket));
        startDaemon(controller, "-D");
        startDaemon(node, "-D");
        Command state = enter(Command.of(Programs.require("sinfo"), "--noheader", "--format=%T"));
        await().atMost(Duration.ofMinutes(2))
                .until(() -> state.run().out().strip().equals("idle"));
    }

    Command enter(Command command) {
        return network.enter(command).env("SLURM_CONF", configuration);
    }

    @Override
    public void close() {
        daemons.reversed().forEach(Running::close);
    }

    private void startDaemon(Object... words) {
        daemons.add(enter(Command.of(words)).start());
    }
}
