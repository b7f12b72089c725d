package io.mpit.benchmarks.compare;

import java.util.List;

/** A Java program, its twin in {@code src/main/c}, and the number of ranks to run them on. */
enum Suite {
    MESSAGES("benchmarks.Workloads", "workloads", 2),
    COUNTERS("benchmarks.Workloads", "workloads", 2),
    TCP("benchmarks.Workloads", "workloads", 2, "10"),
    SWEEP("benchmarks.Sweep", "sweep", 2),
    THREADS("benchmarks.Threads", "threads", 2),
    TAIL("benchmarks.Tail", "tail", 2),
    STARTUP("benchmarks.EmptyJob", "empty_job", 2),
    COLLECTIVES2("benchmarks.CollectiveWorkloads", "collective_workloads", 2),
    COLLECTIVES4("benchmarks.CollectiveWorkloads", "collective_workloads", 4),
    COLLECTIVES8("benchmarks.CollectiveWorkloads", "collective_workloads", 8),
    SOLVER("examples.HaloSolver", "halo_solver", 2),
    SOLVER8("examples.HaloSolver", "halo_solver", 8),
    SORT("examples.SampleSort", "sample_sort", 2),
    WORKERS("examples.MasterWorkers", "master_workers", 3);

    final String mainClass;
    final String twin;
    final int ranks;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    final List<String> arguments;

    Suite(String mainClass, String twin, int ranks, String... arguments) {
        this.mainClass = "io.mpit." + mainClass;
        this.twin = twin;
        this.ranks = ranks;
        this.arguments = List.of(arguments);
    }
}
