package io.mpit.core;

import static io.mpit.core.Communicator.ANY_SOURCE;
import static io.mpit.core.Communicator.ANY_TAG;
import static io.mpit.core.data.Datatype.LONG;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/** Workers answer a master after random delays, and it learns of that in every way that depends on timing. */
final class RacyProgram {
    static final int RANKS = 3;

    private static final int WORKERS = RANKS - 1;
    private static final int WAYS = 11;
    private static final int ROUNDS = 2 * WAYS;
    private static final int LONGEST = 4_000;

    private final Communicator world;
    private final Completions completions;
    private final List<String> seen = new ArrayList<>();
    private final long[][] answers = new long[WORKERS][LONGEST];
    private int polls;

    private RacyProgram(Communicator world) {
        this.world = world;
        completions = world.endpoint().completions();
    }

    /** Returns all that the master saw. */
    static List<String> run() {
        List<String> seen = new ArrayList<>();
        Ranks.run(RANKS, world -> {
            if (world.rank() == 0) {
                seen.addAll(new RacyProgram(world).lead());
            } else {
                work(world);
            }
        });
        return seen;
    }

    private static void work(Communicator world) {
        long[] answer = new long[LONGEST];
        for (int round = 0; round < ROUNDS; round++) {
            Messages.awaitSignal(world, 0);
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(300_000));
            answer[0] = 100L * round + world.rank();
            world.send(answer, round < WAYS ? 1 : LONGEST, LONG, 0, world.rank(), SendMode.STANDARD);
        }
    }

    private List<String> lead() {
        for (int round = 0; round < ROUNDS; round++) {
            for (int worker = 1; worker <= WORKERS; worker++) {
                Messages.signal(world, worker);
            }
            int way = round % WAYS;
            if (way < 5) {
                for (long[] answer : answers) {
                    seen.add(receive(way, answer).toString());
                }
            } else {
                complete(way);
            }
            seen.add(answers[0][0] + " and " + answers[1][0] + " after " + polls + " polls");
        }
        return seen;
    }

    private Status receive(int way, long[] answer) {
        return switch (way) {
            case 0 -> world.receive(answer, LONGEST, LONG, ANY_SOURCE, ANY_TAG, Status.FACTORY);
            case 1, 2 -> {
                Status found;
                while ((found = world.probe(ANY_SOURCE, ANY_TAG, way == 1, Status.FACTORY)) == null) {
                    idle();
                }
                yield world.receive(answer, LONGEST, LONG, found.source(), found.tag(), Status.FACTORY);
            }
            case 3 -> {
                Message claimed;
                while ((claimed = world.claim(ANY_SOURCE, ANY_TAG, false)) == null) {
                    idle();
                }
                yield claimed.receive(answer, LONGEST, LONG, Status.FACTORY);
            }
            default -> receiveImpatiently(answer);
        };
    }

    /** Cancels each receive that does not match at once, whether it names a worker or not. */
    private Status receiveImpatiently(long[] answer) {
        while (true) {
            int source = polls % RANKS == 0 ? ANY_SOURCE : polls % RANKS;
            Request request = world.startReceive(answer, LONGEST, LONG, source, ANY_TAG);
            completions.test(request);
            completions.cancel(request);
            Status status = Messages.await(world, request);
            if (!status.cancelled()) {
                return status;
            }
            idle();
        }
    }

    private void complete(int way) {
        Request[] requests = new Request[WORKERS];
        for (int i = 0; i < WORKERS; i++) {
            requests[i] = world.startReceive(answers[i], LONGEST, LONG, way % 2 == 0 ? ANY_SOURCE : i + 1, ANY_TAG);
        }
        while (Arrays.stream(requests).anyMatch(Objects::nonNull)) {
            int[] done = done(way, requests);
            for (int index : done) {
                seen.add(index + ": " + requests[index].status(Status.FACTORY));
                requests[index] = null;
            }
            if (done.length == 0) {
                idle();
            }
        }
    }

    private int[] done(int way, Request[] requests) {
        int[] some = new int[WORKERS];
        int last = requests[1] != null ? 1 : 0;
        return switch (way) {
            case 5 -> new int[] {completions.awaitAny(requests, WORKERS)};
            case 6 -> {
                int index = completions.testAny(requests, WORKERS);
                yield index < 0 ? new int[0] : new int[] {index};
            }
            case 7 -> Arrays.copyOf(some, completions.awaitSome(requests, WORKERS, some));
            case 8 -> Arrays.copyOf(some, completions.testSome(requests, WORKERS, some));
            case 9 -> completions.testAll(requests, WORKERS) ? new int[] {0, 1} : new int[0];
            default -> completions.test(requests[last]) ? new int[] {last} : new int[0];
        };
    }

    private void idle() {
        polls++;
        LockSupport.parkNanos(20_000);
    }
}
