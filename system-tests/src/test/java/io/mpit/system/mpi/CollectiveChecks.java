package io.mpit.system.mpi;

import static io.mpit.system.mpi.Form.Data.NONE;
import static mpi.MPI.INT;
import static mpi.MPI.SUM;
import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.system.mpi.Form.Data;
import java.util.Arrays;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;

/** Every overload of every collective, on any number of ranks. */
final class CollectiveChecks extends Checks {
    private static final int GAP = -1;

    private final int root = size / 2;
    private final boolean isRoot = rank == root;
    private final int rankSum = size * (size - 1) / 2;

    /** Regular blocks: rank r owns {10r, 10r + 1}. */
    private final int[] block = {10 * rank, 10 * rank + 1};

    private final int[] allBlocks = ints(2 * size, i -> i / 2 * 10 + i % 2);

    /** Irregular blocks: rank r owns r % 3 copies of r. They lie in reverse order, three slots apart. */
    private final int[] counts = ints(size, r -> r % 3);

    private final int[] displs = ints(size, r -> 3 * (size - 1 - r));
    private final int[] piece = ints(rank % 3, _ -> rank);
    private final int[] allPieces = ints(3 * size, i -> i % 3 < (size - 1 - i / 3) % 3 ? size - 1 - i / 3 : GAP);

    private static Data data(int... values) {
        return new Data(values.clone());
    }

    private static Data gaps(int length) {
        return data(ints(length, _ -> GAP));
    }

    private Data ownBlockInPlace() {
        return data(ints(2 * size, i -> i / 2 == rank ? allBlocks[i] : GAP));
    }

    private Data ownPieceInPlace() {
        return data(ints(3 * size, i -> allPieces[i] == rank ? rank : GAP));
    }

    @Check
    void barrierHoldsUntilAllHaveEntered() throws MPIException {
        if (isRoot) {
            for (int i = 1; i < size; i++) world.recv(null, 0, INT, MPI.ANY_SOURCE, 0);
            world.iBarrier().waitFor();
        } else {
            Request barrier = world.iBarrier();
            assertThat(barrier.test()).isFalse();
            world.send(null, 0, INT, root, 0);
            barrier.waitFor();
        }
    }

    @Check
    void bcast() throws MPIException {
        for (Form form : Form.values()) {
            Data data = data(rank, rank, rank);
            form.call(world, "bcast", data, 2, INT, root);
            assertThat(data.values()).containsExactly(root, root, rank);
        }
    }

    @Check
    void gather() throws MPIException {
        for (Form form : Form.values()) {
            Data all = isRoot ? gaps(2 * size) : NONE;
            form.call(world, "gather", data(block), 2, INT, all, 2, isRoot ? INT : MPI.DATATYPE_NULL, root);
            if (isRoot) assertThat(all.values()).isEqualTo(allBlocks);

            Data inPlace = isRoot ? ownBlockInPlace() : data(block);
            form.call(world, "gather", inPlace, 2, INT, root);
            assertThat(inPlace.values()).isEqualTo(isRoot ? allBlocks : block);
        }
    }

    @Check
    void gatherv() throws MPIException {
        for (Form form : Form.values()) {
            Data all = gaps(3 * size);
            if (isRoot) form.call(world, "gatherv", data(piece), piece.length, INT, all, counts, displs, INT, root);
            else form.call(world, "gatherv", data(piece), piece.length, INT, NONE, null, null, INT, root);
            if (isRoot) assertThat(all.values()).isEqualTo(allPieces);

            Data inPlace = ownPieceInPlace();
            if (isRoot) form.call(world, "gatherv", inPlace, counts, displs, INT, root);
            else form.call(world, "gatherv", data(piece), piece.length, INT, root);
            if (isRoot) assertThat(inPlace.values()).isEqualTo(allPieces);
        }
    }

    @Check
    void scatter() throws MPIException {
        for (Form form : Form.values()) {
            Data mine = gaps(2);
            if (isRoot) form.call(world, "scatter", data(allBlocks), 2, INT, mine, 2, INT, root);
            else form.call(world, "scatter", NONE, 0, MPI.DATATYPE_NULL, mine, 2, INT, root);
            assertThat(mine.values()).isEqualTo(block);

            Data inPlace = isRoot ? data(allBlocks) : gaps(2);
            form.call(world, "scatter", inPlace, 2, INT, root);
            assertThat(inPlace.values()).isEqualTo(isRoot ? allBlocks : block);
        }
    }

    @Check
    void scatterv() throws MPIException {
        for (Form form : Form.values()) {
            Data mine = gaps(piece.length);
            if (isRoot) {
                form.call(world, "scatterv", data(allPieces), counts, displs, INT, mine, piece.length, INT, root);
            } else {
                form.call(world, "scatterv", NONE, null, null, INT, mine, piece.length, INT, root);
            }
            assertThat(mine.values()).isEqualTo(piece);

            Data inPlace = isRoot ? data(allPieces) : gaps(piece.length);
            if (isRoot) form.call(world, "scatterv", inPlace, counts, displs, INT, root);
            else form.call(world, "scatterv", inPlace, piece.length, INT, root);
            assertThat(inPlace.values()).isEqualTo(isRoot ? allPieces : piece);
        }
    }

    @Check
    void allGather() throws MPIException {
        for (Form form : Form.values()) {
            Data all = gaps(2 * size);
            form.call(world, "allGather", data(block), 2, INT, all, 2, INT);
            assertThat(all.values()).isEqualTo(allBlocks);
            all = ownBlockInPlace();
            form.call(world, "allGather", all, 2, INT);
            assertThat(all.values()).isEqualTo(allBlocks);

            all = gaps(3 * size);
            form.call(world, "allGatherv", data(piece), piece.length, INT, all, counts, displs, INT);
            assertThat(all.values()).isEqualTo(allPieces);
            all = ownPieceInPlace();
            form.call(world, "allGatherv", all, counts, displs, INT);
            assertThat(all.values()).isEqualTo(allPieces);
        }
    }

    @Check
    void allToAll() throws MPIException {
        int[] sendCounts = ints(size, _ -> piece.length);
        int[] sendDispls = new int[size];
        Datatype[] types = new Datatype[size];
        Arrays.fill(types, INT);
        for (Form form : Form.values()) {
            Data all = gaps(size);
            form.call(world, "allToAll", data(ints(size, r -> 100 * rank + r)), 1, INT, all, 1, INT);
            assertThat(all.values()).isEqualTo(ints(size, r -> 100 * r + rank));

            all = gaps(3 * size);
            form.call(world, "allToAllv", data(piece), sendCounts, sendDispls, INT, all, counts, displs, INT);
            assertThat(all.values()).isEqualTo(allPieces);

            all = gaps(3 * size);
            int[] byteDispls = ints(size, r -> Integer.BYTES * displs[r]);
            form.call(world, "allToAllw", data(piece), sendCounts, sendDispls, types, all, counts, byteDispls, types);
            assertThat(all.values()).isEqualTo(allPieces);
        }
    }

    @Check
    void reduce() throws MPIException {
        int[] sums = {10 * rankSum, 10 * rankSum + size};
        for (Form form : Form.values()) {
            Data result = isRoot ? gaps(2) : NONE;
            form.call(world, "reduce", data(block), result, 2, INT, SUM, root);
            if (isRoot) assertThat(result.values()).isEqualTo(sums);
            result = data(block);
            form.call(world, "reduce", result, 2, INT, SUM, root);
            assertThat(result.values()).isEqualTo(isRoot ? sums : block);
            result = data(block);
            form.call(world, "reduce", NONE, result, 2, INT, SUM, root);
            assertThat(result.values()).isEqualTo(isRoot ? sums : block);

            eachShape(form, "allReduce", block, 2, sums);
        }
    }

    @Check
    void reduceScatter() throws MPIException {
        int total = Arrays.stream(counts).sum();
        int first = Arrays.stream(counts, 0, rank).sum();
        int[] vector = ints(total, i -> i + rank);
        int[] part = ints(piece.length, i -> (first + i) * size + rankSum);
        for (Form form : Form.values()) {
            eachShape(form, "reduceScatter", vector, counts, part);
            eachShape(form, "reduceScatterBlock", allBlocks, 2, new int[] {size * block[0], size * block[1]});
        }
    }

    @Check
    void scan() throws MPIException {
        for (Form form : Form.values()) {
            eachShape(form, "scan", new int[] {rank + 1}, 1, new int[] {(rank + 1) * (rank + 2) / 2});
            eachShape(form, "exScan", new int[] {rank + 1}, 1, ints(Math.min(rank, 1), _ -> rank * (rank + 1) / 2));
        }
    }

    /** With two buffers, with one, and with a null send buffer. */
    private void eachShape(Form form, String name, int[] input, Object count, int[] expected) throws MPIException {
        Data[] results = {gaps(input.length), data(input), data(input)};
        form.call(world, name, data(input), results[0], count, INT, SUM);
        form.call(world, name, results[1], count, INT, SUM);
        form.call(world, name, NONE, results[2], count, INT, SUM);
        for (Data result : results) {
            assertThat(Arrays.copyOf(result.values(), expected.length))
                    .as("%s %s", form, name)
                    .isEqualTo(expected);
        }
    }

    @Check
    void oneArrayMayBeBothBuffers() throws MPIException {
        int[] data = ints(100_000, i -> i + rank);
        world.allReduce(data, data, data.length, INT, SUM);
        assertThat(data).isEqualTo(ints(data.length, i -> i * size + rankSum));

        int[] blocks = ints(size, r -> 100 * rank + r);
        world.allToAll(blocks, 1, INT, blocks, 1, INT);
        assertThat(blocks).isEqualTo(ints(size, r -> 100 * r + rank));

        int[] all = Arrays.copyOf(block, 2 * size);
        world.gather(all, 2, INT, all, 2, INT, root);
        if (isRoot) assertThat(all).isEqualTo(allBlocks);
    }

    @Check
    void ranksMayMixTheOneAndTwoBufferForms() throws MPIException {
        int[] all = ownBlockInPlace().values();
        if (isRoot) world.gather(all, 2, INT, root);
        else world.gather(block, 2, INT, null, 0, INT, root);
        if (isRoot) assertThat(all).isEqualTo(allBlocks);

        int[] sum = {rank};
        if (isRoot) world.reduce(new int[] {rank}, sum, 1, INT, SUM, root);
        else world.reduce(sum, 1, INT, SUM, root);
        assertThat(sum).containsExactly(isRoot ? rankSum : rank);
    }

    @Check
    void nullBuffersSuitACountOfZero() throws MPIException {
        for (Form form : Form.values()) {
            form.call(world, "bcast", NONE, 0, INT, root);
            form.call(world, "allReduce", NONE, NONE, 0, INT, SUM);
            form.call(world, "reduce", NONE, NONE, 0, INT, SUM, root);
            form.call(world, "allToAll", NONE, 0, INT, NONE, 0, INT);
        }
        int[] sum = {rank};
        world.allReduce(sum, 1, INT, SUM);
        assertThat(sum).containsExactly(rankSum);
    }
}
