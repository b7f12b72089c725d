package io.mpit.analysis.profile;

import io.mpit.sampler.profile.Profile;
import io.mpit.sampler.profile.Values;
import java.util.Arrays;

/** Time series whose intervals differ, folded onto steps of one length. The step doubles when the steps run out. */
final class Curve {
    private static final int STEPS = 256;

    private final Profile.Fold fold;
    private final double[] points = new double[STEPS];
    private long stepNanos = 100_000_000;

    Curve(Profile.Fold fold) {
        this.fold = fold;
        Arrays.fill(points, Double.NaN);
    }

    /** Returns the step that a curve has once it has taken a series of this length. */
    static long stepFor(double nanos) {
        Curve curve = new Curve(Profile.Fold.SUM);
        curve.cover(nanos);
        return curve.stepNanos;
    }

    void add(Values ends, Values values) {
        double begin = 0;
        for (int i = 0; i < ends.size(); i++) {
            double end = ends.get(i);
            cover(end);
            for (int step = (int) (begin / stepNanos); step < STEPS && (double) step * stepNanos < end; step++) {
                double overlap = Math.min(end, (step + 1.0) * stepNanos) - Math.max(begin, (double) step * stepNanos);
                double value = fold == Profile.Fold.SUM ? values.get(i) * overlap / (end - begin) : values.get(i);
                points[step] = fold.merge(points[step], value);
            }
            begin = end;
        }
    }

    /** Returns the points from the start up to a time that no added series passes. */
    double[] upTo(double nanos) {
        cover(nanos);
        return Arrays.stream(points, 0, (int) Math.ceil(nanos / stepNanos))
                .map(point -> Double.isNaN(point) ? 0 : point)
                .toArray();
    }

    private void cover(double nanos) {
        while (nanos / stepNanos > STEPS) {
            for (int i = 0; i < STEPS / 2; i++) points[i] = fold.merge(points[2 * i], points[2 * i + 1]);
            Arrays.fill(points, STEPS / 2, STEPS, Double.NaN);
            stepNanos *= 2;
        }
    }
}
