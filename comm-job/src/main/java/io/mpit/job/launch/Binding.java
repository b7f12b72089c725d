package io.mpit.job.launch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The part of the machine to which each rank is confined. Ranks take the parts in turn. It needs Linux. */
public enum Binding {
    NONE(""),
    HWTHREAD(""),
    CORE("topology/thread_siblings_list"),
    L1CACHE("cache/index0/shared_cpu_list"),
    L2CACHE("cache/index2/shared_cpu_list"),
    L3CACHE("cache/index3/shared_cpu_list"),
    NUMA("cpulist"),
    PACKAGE("topology/core_siblings_list");

    private static final String ALLOWED = "Cpus_allowed_list:";

    /** The file, under a CPU's folder in sysfs, that reads the same for all CPUs of one part. */
    private final String siblings;

    Binding(String siblings) {
        this.siblings = siblings;
    }

    /** For each part that this process may use, the words that confine a command to it. */
    List<List<String>> prefixes() {
        if (this == NONE) return List.of(List.of());
        try {
            Map<String, List<String>> parts = new LinkedHashMap<>();
            for (int cpu : allowedCpus()) {
                parts.computeIfAbsent(partOf(cpu), part -> new ArrayList<>()).add(Integer.toString(cpu));
            }
            return parts.values().stream()
                    .map(cpus -> List.of("taskset", "-c", String.join(",", cpus)))
                    .toList();
        } catch (IOException e) {
            throw new BadLaunchException("cannot bind ranks here: " + e.getMessage() + " cannot be read", e);
        }
    }

    private String partOf(int cpu) throws IOException {
        if (this == HWTHREAD) return Integer.toString(cpu);
        Path folder = Path.of("/sys/devices/system/cpu/cpu" + cpu);
        if (this != NUMA) return Files.readString(folder.resolve(siblings));
        try (var nodes = Files.newDirectoryStream(folder, "node[0-9]*")) {
            var node = nodes.iterator();
            return node.hasNext() ? Files.readString(node.next().resolve(siblings)) : "the only node";
        }
    }

    private static List<Integer> allowedCpus() throws IOException {
        Path status = Path.of("/proc/self/status");
        for (String line : Files.readAllLines(status)) {
            if (line.startsWith(ALLOWED)) return parseCpuList(line.substring(ALLOWED.length()));
        }
        throw new IOException(status.toString());
    }

    /** Reads a list such as {@code 0-3,8}. */
    static List<Integer> parseCpuList(String list) {
        List<Integer> cpus = new ArrayList<>();
        for (String range : list.strip().split(",", -1)) {
            String[] ends = range.split("-", 2);
            for (int cpu = Integer.parseInt(ends[0]); cpu <= Integer.parseInt(ends[ends.length - 1]); cpu++) {
                cpus.add(cpu);
            }
        }
        return cpus;
    }
}
