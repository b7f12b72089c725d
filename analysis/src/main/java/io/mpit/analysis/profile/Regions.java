package io.mpit.analysis.profile;

import io.mpit.sampler.profile.Profile;
import io.mpit.sampler.profile.Slice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The tree of a job's regions, with the exact times and the sampled slices of all ranks. */
final class Regions {
    private final Map<String, Regions> children = new TreeMap<>();
    private final Split.Sum time = new Split.Sum();
    private long calls;
    private long nanos;

    void add(Profile.Region region) {
        Regions node = this;
        for (String name : region.path()) node = node.child(name);
        node.calls += region.calls();
        node.nanos += region.nanos();
    }

    void add(Slice slice) {
        Regions node = this;
        for (String name : slice.region()) {
            node = node.child(name);
            node.time.add(slice.activity(), slice.nanos());
        }
    }

    /** Returns each region after the one around it, and the longer of two neighbours first. */
    List<JobProfile.Region> flatten() {
        List<JobProfile.Region> regions = new ArrayList<>();
        addChildren(List.of(), regions);
        return List.copyOf(regions);
    }

    private void addChildren(List<String> path, List<JobProfile.Region> regions) {
        var longestFirst = new ArrayList<>(children.entrySet());
        longestFirst.sort(Comparator.comparingLong(entry -> -entry.getValue().nanos));
        for (var entry : longestFirst) {
            Regions child = entry.getValue();
            List<String> childPath = new ArrayList<>(path);
            childPath.add(entry.getKey());
            long nested = child.children.values().stream()
                    .mapToLong(each -> each.nanos)
                    .sum();
            regions.add(new JobProfile.Region(
                    List.copyOf(childPath),
                    child.calls,
                    child.nanos,
                    Math.max(0, child.nanos - nested),
                    child.time.split()));
            child.addChildren(childPath, regions);
        }
    }

    private Regions child(String name) {
        return children.computeIfAbsent(name, _ -> new Regions());
    }
}
