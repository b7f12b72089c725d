package io.mpit.micrometer;

import io.micrometer.core.instrument.Tags;
import io.mpit.Binding;
import io.mpit.MpitObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Chooses which objects of one kind get series, and gives each a label that no other has and that it keeps. */
final class ObjectLabels {
    /** The label of the series that sums up objects that were freed or are past the limit. */
    static final String OTHER = "(other)";

    private static final Set<String> RESERVED_KEYS =
            Set.of("mpit_job", "rank", "state", "index", "le", "quantile", "job", "instance");

    private final String key;
    private final int limit;
    private Map<MpitObject, Label> labels = Map.of();
    private Set<MpitObject> hidden = Set.of();

    private record Label(String objectName, String text) {}

    ObjectLabels(Binding binding, int limit) {
        this.key = RESERVED_KEYS.contains(binding.name()) ? binding.name() + "_name" : binding.name();
        this.limit = limit;
    }

    /** The tags of the oldest objects, up to the limit. One that was left out stays out, or the rest's sum would fall. */
    Map<MpitObject, Tags> assign(List<MpitObject> live, Tags common) {
        List<MpitObject> shown = new ArrayList<>();
        Set<MpitObject> leftOut = new HashSet<>();
        for (MpitObject object : live) {
            if (shown.size() < limit && !hidden.contains(object)) {
                shown.add(object);
            } else {
                leftOut.add(object);
            }
        }
        hidden = leftOut;
        Map<MpitObject, Label> next = new HashMap<>();
        Set<String> taken = new HashSet<>(Set.of(OTHER));
        for (MpitObject object : shown) {
            Label kept = labels.get(object);
            if (kept != null && kept.objectName().equals(object.name())) {
                next.put(object, kept);
                taken.add(kept.text());
            }
        }
        Map<MpitObject, Tags> tags = new LinkedHashMap<>();
        for (MpitObject object : shown) {
            Label label = next.computeIfAbsent(object, unlabelled -> newLabel(unlabelled, taken));
            tags.put(object, common.and(key, label.text()));
        }
        labels = next;
        return tags;
    }

    Tags other(Tags common) {
        return common.and(key, OTHER);
    }

    private static Label newLabel(MpitObject object, Set<String> taken) {
        String id = Long.toUnsignedString(object.id());
        String text = object.name().isEmpty() ? id : object.name();
        while (!taken.add(text)) text += "#" + id;
        return new Label(object.name(), text);
    }
}
