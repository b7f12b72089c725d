package io.mpit.examples;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;

/**
 * A slow program of two ranks for each kind of finding in {@code mpit report}. With {@code --cured} it follows that
 * finding's advice.
 */
public final class Pitfalls {
    /** Named as the findings are. */
    public enum Kind {
        IMBALANCE,
        LATE_SENDER,
        LATE_RECEIVER,
        /** Cured by the setting that the report gives, with no change to the program. */
        EAGER_LIMIT,
        FULL_BUFFER,
        WAIT_AT_COLLECTIVE,
        SMALL_MESSAGES,
        /** Only a trace shows it. */
        WRONG_ORDER;

        /** The finding's kind. */
        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private static final int STEPS = 2;
    private static final int UNIT_MILLIS = 300;
    private static final int VALUES_PER_STEP = 200_000;

    private final Intracomm world = MPI.COMM_WORLD;
    private final boolean first;
    private final int peer;
    private final boolean cured;
    private final double[] value = new double[1];

    private Pitfalls(boolean cured) throws MPIException {
        first = world.getRank() == 0;
        peer = 1 - world.getRank();
        this.cured = cured;
    }

    public static void main(String[] args) throws MPIException, InterruptedException {
        List<String> words = new ArrayList<>(List.of(MPI.Init(args)));
        boolean cured = words.remove("--cured");
        List<String> kinds = Arrays.stream(Kind.values()).map(Kind::key).toList();
        Programs.require(
                words.size() == 1 && kinds.contains(words.getFirst()) && MPI.COMM_WORLD.getSize() == 2,
                "usage, on 2 ranks: Pitfalls [--cured] " + String.join("|", kinds));
        run(Kind.values()[kinds.indexOf(words.getFirst())], cured);
        MPI.Finalize();
    }

    /** Runs one of the programs, on both ranks. */
    public static void run(Kind kind, boolean cured) throws MPIException, InterruptedException {
        Pitfalls program = new Pitfalls(cured);
        for (int step = 0; step < STEPS; step++) {
            switch (kind) {
                case IMBALANCE -> program.shareUnevenly();
                case LATE_SENDER -> program.takeTurns();
                case LATE_RECEIVER -> program.sendToBusyRank(1, 2 << 20);
                case EAGER_LIMIT -> program.sendToBusyRank(1, 100_000);
                case FULL_BUFFER -> program.sendToBusyRank(100, 4000);
                case WAIT_AT_COLLECTIVE -> program.reduceOften(step);
                case SMALL_MESSAGES -> program.sendValues();
                case WRONG_ORDER -> program.receiveLastFirst();
            }
        }
        program.world.barrier();
    }

    private void shareUnevenly() throws MPIException, InterruptedException {
        compute(cured ? 1 : first ? 1.8 : 0.2);
        world.barrier();
    }

    /** Rank 1 waits for a value that its work does not need. */
    private void takeTurns() throws MPIException, InterruptedException {
        if (first) {
            compute(1);
            world.send(value, 1, MPI.DOUBLE, peer, 0);
            world.recv(value, 1, MPI.DOUBLE, peer, 0);
            return;
        }
        if (cured) {
            Request receive = world.iRecv(value, 1, MPI.DOUBLE, peer, 0);
            compute(1);
            receive.waitFor();
        } else {
            world.recv(value, 1, MPI.DOUBLE, peer, 0);
            compute(1);
        }
        world.send(value, 1, MPI.DOUBLE, peer, 0);
    }

    private void sendToBusyRank(int messages, int bytes) throws MPIException, InterruptedException {
        ByteBuffer data = MPI.newByteBuffer(bytes);
        if (!first) {
            compute(1);
            for (int i = 0; i < messages; i++) world.recv(data, bytes, MPI.BYTE, peer, 0);
        } else if (cured) {
            Request[] sends = new Request[messages];
            for (int i = 0; i < messages; i++) sends[i] = world.iSend(data, bytes, MPI.BYTE, peer, 0);
            compute(1);
            Request.waitAll(sends);
        } else {
            for (int i = 0; i < messages; i++) world.send(data, bytes, MPI.BYTE, peer, 0);
            compute(1);
        }
        world.barrier();
    }

    /** The ranks have the same work in all, but never in the same step. */
    private void reduceOften(int step) throws MPIException, InterruptedException {
        if (step % 2 == peer) compute(2);
        if (!cured || step % 2 == 1) world.allReduce(value, 1, MPI.DOUBLE, MPI.SUM);
    }

    private void sendValues() throws MPIException {
        double[] values = new double[cured ? VALUES_PER_STEP : 1];
        for (int sent = 0; sent < VALUES_PER_STEP; sent += values.length) {
            if (first) {
                world.send(values, values.length, MPI.DOUBLE, peer, 0);
            } else {
                world.recv(values, values.length, MPI.DOUBLE, peer, 0);
            }
        }
    }

    /** Rank 1 could work on the first message while the second is being made. */
    private void receiveLastFirst() throws MPIException, InterruptedException {
        if (first) {
            world.send(value, 1, MPI.DOUBLE, peer, 1);
            compute(1);
            world.send(value, 1, MPI.DOUBLE, peer, 2);
        } else {
            for (int tag = 2; tag > 0; tag--) {
                int received = world.recv(value, 1, MPI.DOUBLE, peer, cured ? MPI.ANY_TAG : tag)
                        .getTag();
                if (received == 1) compute(1);
            }
        }
        world.barrier();
    }

    /** Stands for the program's own work, and takes as long on any machine. */
    private static void compute(double units) throws InterruptedException {
        Thread.sleep(Math.round(units * UNIT_MILLIS));
    }
}
