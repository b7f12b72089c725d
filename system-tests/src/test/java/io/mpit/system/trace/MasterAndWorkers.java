package io.mpit.system.trace;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.Status;

/**
 * Hands tasks to whichever worker answers first, and prints who did what and how often it polled. The workers take
 * random times, so no two runs agree. The master learns of answers in every way that depends on timing.
 */
public final class MasterAndWorkers {
    private static final int TASKS_PER_WAY = 8;
    private static final int STOP = -1;

    private final Comm world = MPI.COMM_WORLD;
    private final int workers = world.getSize() - 1;
    private final StringBuilder log = new StringBuilder();
    private final int[] answer = new int[1];
    private int polls;

    private MasterAndWorkers() throws MPIException {}

    /** With an argument, the master departs from its usual course halfway. */
    public static void main(String[] args) throws MPIException {
        MPI.Init(args);
        if (MPI.COMM_WORLD.getRank() == 0) new MasterAndWorkers().lead(args.length > 0);
        else work();
        MPI.Finalize();
    }

    private static void work() throws MPIException {
        int[] task = new int[1];
        while (true) {
            MPI.COMM_WORLD.recv(task, 1, MPI.INT, 0, 0);
            if (task[0] == STOP) return;
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(2_000_000));
            MPI.COMM_WORLD.send(task, 1, MPI.INT, 0, task[0]);
        }
    }

    private void lead(boolean departs) throws MPIException {
        for (int way = 0; way < 3; way++) {
            for (int worker = 1; worker <= workers; worker++) assign(worker, worker);
            for (int task = 0; task < TASKS_PER_WAY + workers; task++) {
                int worker = receive(departs && way == 1 ? 2 : way);
                log.append(worker).append(':').append(answer[0]).append(' ');
                if (task < TASKS_PER_WAY) assign(worker, 100 + task);
            }
        }
        for (int round = 0; round < TASKS_PER_WAY; round++) collect(round % 4);
        for (int worker = 1; worker <= workers; worker++) assign(worker, STOP);
        System.out.println(log + "after " + polls + " empty polls");
    }

    private void assign(int worker, int task) throws MPIException {
        world.send(new int[] {task}, 1, MPI.INT, worker, 0);
    }

    private int receive(int way) throws MPIException {
        if (way == 0) {
            return world.recv(answer, 1, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG).getSource();
        }
        Status found = way == 1 ? world.probe(MPI.ANY_SOURCE, MPI.ANY_TAG) : null;
        while (found == null) {
            found = world.iProbe(MPI.ANY_SOURCE, MPI.ANY_TAG);
            if (found == null) idle();
        }
        return world.recv(answer, 1, MPI.INT, found.getSource(), found.getTag()).getSource();
    }

    private void collect(int way) throws MPIException {
        Request[] requests = new Request[workers];
        IntBuffer[] answers = new IntBuffer[workers];
        for (int i = 0; i < workers; i++) {
            answers[i] = MPI.newIntBuffer(1);
            requests[i] = world.iRecv(answers[i], 1, MPI.INT, way == 3 ? MPI.ANY_SOURCE : i + 1, MPI.ANY_TAG);
            assign(i + 1, 200 + i);
        }
        for (int done = 0; done < workers; ) {
            int[] ready = switch (way) {
                case 0 -> new int[] {Request.waitAny(requests)};
                case 1 ->
                    Arrays.stream(new int[] {Request.testAny(requests)})
                            .filter(i -> i >= 0)
                            .toArray();
                case 2 -> Request.testSome(requests);
                default -> requests[done].test() ? new int[] {done} : new int[0];
            };
            for (int index : ready) {
                log.append(index).append('=').append(answers[index].get(0)).append(' ');
            }
            if (ready.length == 0) idle();
            done += ready.length;
        }
    }

    private void idle() {
        polls++;
        LockSupport.parkNanos(100_000);
    }
}
