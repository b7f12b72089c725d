package io.mpit.testing;

import java.nio.file.Path;
import java.util.List;

/**
 * A network namespace with only loopback, for programs that listen on every interface. It has no name and lasts as
 * long as a process is in it, so a test that is killed leaves nothing behind.
 */
public final class NetworkNamespace implements AutoCloseable {
    private final Path nsenter;
    private final Path ip;
    private final Running holder;

    /** Makes one, or skips the test where that is not permitted. */
    public NetworkNamespace() {
        Path unshare = Programs.require("unshare");
        nsenter = Programs.require("nsenter");
        ip = Programs.require("ip");
        Programs.requireThat(
                Command.of(unshare, "--net", "true").run().status() == 0, "permission to make a network namespace");
        holder =
                Command.of(unshare, "--net", "sh", "-c", "echo ready; exec cat").start();
        holder.awaitLine("ready");
        ip("link", "set", "lo", "up");
    }

    /** A process in the namespace, by which {@code ip link set DEVICE netns PID} names it. */
    public long pid() {
        return holder.pid();
    }

    /** Makes the command run in this namespace. */
    public Command enter(Command command) {
        return command.under(nsenter, "--net=/proc/" + pid() + "/ns/net");
    }

    /** Runs {@code ip ARGUMENTS} in this namespace. */
    public void ip(Object... arguments) {
        enter(Command.of(ip, List.of(arguments))).run().succeeded();
    }

    @Override
    public void close() {
        holder.close();
    }
}
