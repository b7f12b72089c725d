package io.mpit.core.group;

import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import java.util.Arrays;
import java.util.TreeSet;

/** Searches for the factors of a number that lie closest together. */
final class Dimensions {
    private final TreeSet<Integer> divisors = new TreeSet<>();
    private final int[] trial;
    private int[] best;

    private Dimensions(int product, int count) {
        for (int d = 1; d <= product / d; d++) {
            if (product % d != 0) continue;
            divisors.add(d);
            divisors.add(product / d);
        }
        trial = new int[count];
        Arrays.fill(trial, 1);
        best = trial.clone();
        best[0] = product;
        search(0, product, product);
    }

    static void fill(int ranks, int[] dims) {
        if (ranks < 1) throw new CommException(ErrorClass.DIMS, "a grid cannot have " + ranks + " ranks");
        int rest = ranks;
        int free = 0;
        for (int dim : dims) {
            if (dim == 0) {
                free++;
            } else if (dim > 0 && rest % dim == 0) {
                rest /= dim;
            } else {
                throw impossible(ranks, dims);
            }
        }
        if (free == 0) {
            if (rest != 1) throw impossible(ranks, dims);
            return;
        }
        int[] factors = new Dimensions(rest, free).best;
        int next = 0;
        for (int d = 0; d < dims.length; d++) {
            if (dims[d] == 0) dims[d] = factors[next++];
        }
    }

    /** Tries each way to write {@code rest} as factors of at most {@code limit}, in falling order from {@code index}. */
    private void search(int index, int rest, int limit) {
        if (rest == 1) {
            if (spread(trial) < spread(best)) best = trial.clone();
            return;
        }
        if (Math.pow(limit, trial.length - index) < rest) return;
        for (int factor : divisors.subSet(1, false, Math.min(limit, rest), true)) {
            if (rest % factor != 0) continue;
            trial[index] = factor;
            search(index + 1, rest / factor, factor);
        }
        trial[index] = 1;
    }

    private static int spread(int[] factors) {
        return factors[0] - factors[factors.length - 1];
    }

    private static CommException impossible(int ranks, int[] dims) {
        return new CommException(
                ErrorClass.DIMS, "no grid of " + ranks + " ranks has the form " + Arrays.toString(dims));
    }
}
