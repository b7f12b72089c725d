package io.mpit.core.group;

import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import java.util.Arrays;

/** A grid of ranks in row-major order. Arrays passed in may be longer than the number of dimensions. */
public final class Cartesian implements Topology {
    private final int[] dims;
    private final boolean[] periods;
    private final int size;

    /** With no dimensions, the grid has one rank. */
    public Cartesian(int[] dims, boolean[] periods) {
        this.dims = dims.clone();
        requireOnePerDimension(periods.length, "periods");
        this.periods = Arrays.copyOf(periods, dims.length);
        long product = 1;
        for (int dim : this.dims) {
            product *= dim;
            if (dim <= 0 || product > Integer.MAX_VALUE) {
                throw new CommException(ErrorClass.DIMS, Arrays.toString(dims) + " are not the dimensions of a grid");
            }
        }
        size = (int) product;
    }

    /** Fills the zeros of {@code dims}, largest first and as evenly as can be, to make a grid of {@code ranks}. */
    public static void createDims(int ranks, int[] dims) {
        Dimensions.fill(ranks, dims);
    }

    public int size() {
        return size;
    }

    public int[] dims() {
        return dims.clone();
    }

    public boolean[] periods() {
        return periods.clone();
    }

    public int[] coordinates(int rank) {
        if (rank < 0 || rank >= size) {
            throw new CommException(ErrorClass.RANK, "rank " + rank + " is not in a grid of " + size);
        }
        int[] coordinates = new int[dims.length];
        int rest = rank;
        for (int d = dims.length - 1; d >= 0; d--) {
            coordinates[d] = rest % dims[d];
            rest /= dims[d];
        }
        return coordinates;
    }

    /** Coordinates wrap around in periodic dimensions. */
    public int rankAt(int[] coordinates) {
        requireOnePerDimension(coordinates.length, "coordinates");
        int rank = 0;
        for (int d = 0; d < dims.length; d++) {
            if (isOutside(d, coordinates[d])) {
                throw new CommException(
                        ErrorClass.ARG,
                        "coordinate " + coordinates[d] + " is outside dimension " + d + ", which has size " + dims[d]
                                + " and is not periodic");
            }
            rank = rank * dims[d] + Math.floorMod(coordinates[d], dims[d]);
        }
        return rank;
    }

    /** The rank so many steps along a dimension, or {@link #NO_RANK}. A shift's source is at minus its displacement. */
    public int shift(int rank, int dimension, long displacement) {
        if (dimension < 0 || dimension >= dims.length) {
            throw new CommException(
                    ErrorClass.DIMS, "direction " + dimension + " is not in a grid of " + dims.length + " dimensions");
        }
        int[] coordinates = coordinates(rank);
        long moved = coordinates[dimension] + displacement;
        if (isOutside(dimension, moved)) return NO_RANK;
        coordinates[dimension] = Math.floorMod(moved, dims[dimension]);
        return rankAt(coordinates);
    }

    /** The shape of the subgrids that keep the chosen dimensions. */
    public Cartesian subgrid(boolean[] keep) {
        requireOnePerDimension(keep.length, "choices");
        int[] keptDims = new int[dims.length];
        boolean[] keptPeriods = new boolean[dims.length];
        int kept = 0;
        for (int d = 0; d < dims.length; d++) {
            if (!keep[d]) continue;
            keptDims[kept] = dims[d];
            keptPeriods[kept++] = periods[d];
        }
        return new Cartesian(Arrays.copyOf(keptDims, kept), keptPeriods);
    }

    /** The ranks of the subgrid that holds {@code rank}, in that subgrid's order. */
    public int[] subgridRanks(int rank, boolean[] keep) {
        Cartesian subgrid = subgrid(keep);
        int[] coordinates = coordinates(rank);
        int[] ranks = new int[subgrid.size];
        for (int i = 0; i < ranks.length; i++) {
            int[] inner = subgrid.coordinates(i);
            int kept = 0;
            for (int d = 0; d < dims.length; d++) {
                if (keep[d]) coordinates[d] = inner[kept++];
            }
            ranks[i] = rankAt(coordinates);
        }
        return ranks;
    }

    /** For each dimension, the rank below and then the rank above. */
    @Override
    public int[] sources(int rank) {
        int[] neighbours = new int[2 * dims.length];
        for (int d = 0; d < dims.length; d++) {
            neighbours[2 * d] = shift(rank, d, -1);
            neighbours[2 * d + 1] = shift(rank, d, 1);
        }
        return neighbours;
    }

    @Override
    public int[] destinations(int rank) {
        return sources(rank);
    }

    private boolean isOutside(int dimension, long coordinate) {
        return !periods[dimension] && (coordinate < 0 || coordinate >= dims[dimension]);
    }

    private void requireOnePerDimension(int given, String what) {
        if (given < dims.length) {
            throw new CommException(ErrorClass.ARG, dims.length + " dimensions have only " + given + " " + what);
        }
    }
}
