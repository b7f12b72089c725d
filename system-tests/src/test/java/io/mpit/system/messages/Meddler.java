package io.mpit.system.messages;

import io.mpit.Mpit;
import io.mpit.PvarHandle;
import io.mpit.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/** A tool that switches costly variables on in running ranks. As a program it holds them on until it is killed. */
public final class Meddler {
    private static final List<String> COSTLY =
            List.of("comm_send_latency", "comm_message_size", "comm_call_time", "comm_unexpected_queue_peak");

    private static final List<Map.Entry<String, List<String>>> SETTINGS = List.of(
            Map.entry("comm_eager_limit", List.of("0", "100", "8k", "64k", "2m")),
            Map.entry("comm_unexpected_limit", List.of("0", "20k", "1m", "32m")),
            Map.entry("comm_single_copy", List.of("true", "false")),
            Map.entry("comm_kernel_copy_min", List.of("0", "32k", "1m")),
            Map.entry("comm_split_copy_min", List.of("0", "128k", "1m")),
            Map.entry("comm_spin_limit", List.of("0s", "20us", "2ms")),
            Map.entry("comm_collective_short_limit", List.of("0", "8k", "1m")));

    private Meddler() {}

    public static void main(String[] pages) throws IOException {
        List<Mpit> ranks = new ArrayList<>();
        for (String page : pages) {
            ranks.add(Mpit.attach(Path.of(page)));
            watch(ranks.getLast());
        }
        System.out.println("watching " + ranks.size());
        System.in.readAllBytes();
        ranks.forEach(Mpit::close);
    }

    /** It lasts until the rank's interface is closed. */
    static void watch(Mpit rank) {
        Session session = rank.newSession();
        for (String name : COSTLY) {
            PvarHandle handle = session.handle(rank.pvar(name));
            handle.start();
            handle.read();
        }
    }

    /** Writes one control variable, and returns what it wrote. */
    static String retune(Mpit rank, RandomGenerator random) {
        var setting = SETTINGS.get(random.nextInt(SETTINGS.size()));
        String value = setting.getValue().get(random.nextInt(setting.getValue().size()));
        rank.handle(rank.cvar(setting.getKey())).write(value);
        return setting.getKey() + "=" + value;
    }
}
