package io.mpit.analysis.hang;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * A small job run step by step: random programs on one or two threads a rank, and links that deliver late. What it goes
 * on to do is the truth that a diagnosis is held against.
 */
final class ModelJob {
    private static final long WORLD = 1;
    private static final long FINALIZE = 2;

    final List<Rank> ranks = new ArrayList<>();
    private final Random random;

    private enum Kind {
        SEND,
        SYNCHRONOUS_SEND,
        RECEIVE,
        BARRIER
    }

    private static final class Request {
        final Kind kind;
        final int tag;
        int peer;
        Wait.Collective collective = new Wait.Collective(WORLD, 0);
        boolean passedOn;
        boolean done;

        Request(Kind kind, int peer, int tag) {
            this.kind = kind;
            this.peer = peer;
            this.tag = tag;
        }
    }

    private record Call(boolean any, List<Request> requests) {
        boolean over() {
            return any
                    ? requests.stream().anyMatch(request -> request.done)
                    : requests.stream().allMatch(request -> request.done);
        }
    }

    private static final class Program {
        final List<Call> calls = new ArrayList<>();
        int next;
        boolean inCall;

        boolean finished() {
            return next == calls.size();
        }

        boolean asleep() {
            return inCall && !calls.get(next).over();
        }
    }

    private record Message(int source, Request send) {}

    private record Token(int source, Wait.Collective collective) {}

    ModelJob(long seed) {
        random = new Random(seed);
        int size = 2 + random.nextInt(4);
        for (int rank = 0; rank < size; rank++) ranks.add(new Rank(rank, size, 1 + random.nextInt(4) / 3));
        for (int step = random.nextInt(8); step >= 0; step--) planExchange(size);
        for (Rank rank : ranks) {
            Request finalize = new Request(Kind.BARRIER, 0, 0);
            finalize.collective = new Wait.Collective(FINALIZE, 0);
            rank.threads.getFirst().calls.add(new Call(false, List.of(finalize)));
        }
    }

    /** Mostly matching calls, so that jobs get far; now and then one is left out or misplaced. */
    private void planExchange(int size) {
        if (random.nextInt(4) == 0) {
            for (Rank rank : ranks) plan(rank.threads.getFirst(), new Request(Kind.BARRIER, 0, 0));
            return;
        }
        int from = random.nextInt(size);
        int to = random.nextInt(size);
        int tag = random.nextInt(2);
        plan(anyThread(from), new Request(random.nextBoolean() ? Kind.SEND : Kind.SYNCHRONOUS_SEND, to, tag));
        plan(anyThread(to), new Request(Kind.RECEIVE, sometimesAny(from), sometimesAny(tag)));
    }

    private int sometimesAny(int value) {
        return random.nextInt(4) == 0 ? Envelope.ANY : value;
    }

    private Program anyThread(int rank) {
        List<Program> threads = ranks.get(rank).threads;
        return threads.get(random.nextInt(threads.size()));
    }

    private void plan(Program program, Request request) {
        int choice = random.nextInt(16);
        if (choice == 0) return;
        if (choice < 6 && !program.calls.isEmpty()) {
            program.calls.getLast().requests().add(request);
        } else {
            Call call = new Call(random.nextBoolean(), new ArrayList<>(List.of(request)));
            program.calls.add(choice == 6 ? 0 : program.calls.size(), call);
        }
    }

    /** Does one of the things that can happen next; false if there is none. */
    boolean step() {
        List<Runnable> possible = new ArrayList<>();
        for (Rank rank : ranks) {
            for (Deque<Runnable> link : rank.incoming) {
                if (!link.isEmpty()) possible.add(() -> link.remove().run());
            }
            for (Program thread : rank.threads) {
                if (rank.canRun(thread)) possible.add(() -> rank.run(thread));
            }
        }
        if (possible.isEmpty()) return false;
        possible.get(random.nextInt(possible.size())).run();
        return true;
    }

    final class Rank {
        private final int number;
        private final List<Program> threads = new ArrayList<>();
        private final List<Deque<Runnable>> incoming = new ArrayList<>();
        private final long[] sent;
        private final long[] received;
        private final List<Request> posted = new ArrayList<>();
        private final List<Message> unexpected = new ArrayList<>();
        private final List<Request> barriers = new ArrayList<>();
        private final Set<Token> tokens = new HashSet<>();
        private final Map<Long, Long> begun = new HashMap<>(Map.of(WORLD, 0L, FINALIZE, 0L));

        Rank(int number, int size, int threadCount) {
            this.number = number;
            sent = new long[size];
            received = new long[size];
            for (int i = 0; i < size; i++) incoming.add(new ArrayDeque<>());
            for (int i = 0; i < threadCount; i++) threads.add(new Program());
        }

        /** Rises whenever a thread enters or leaves a call. */
        int progress() {
            return threads.stream()
                    .mapToInt(thread -> 2 * thread.next + (thread.inCall ? 1 : 0))
                    .sum();
        }

        boolean finished() {
            return threads.stream().allMatch(Program::finished);
        }

        /** The first thread joins the second before it finalizes. */
        private boolean canRun(Program thread) {
            boolean joining = thread == threads.getFirst()
                    && thread.next == thread.calls.size() - 1
                    && threads.size() > 1
                    && !threads.getLast().finished();
            return !thread.finished() && !thread.asleep() && !joining;
        }

        private void run(Program thread) {
            if (thread.inCall) {
                thread.next++;
            } else {
                thread.calls.get(thread.next).requests().forEach(this::start);
            }
            thread.inCall = !thread.inCall;
        }

        private void start(Request request) {
            switch (request.kind) {
                case SEND, SYNCHRONOUS_SEND -> {
                    Rank peer = ranks.get(request.peer);
                    request.done = request.kind == Kind.SEND;
                    send(request.peer, () -> peer.unexpected.add(new Message(number, request)));
                }
                case RECEIVE -> posted.add(request);
                case BARRIER -> {
                    long communicator = request.collective.communicator();
                    request.collective = new Wait.Collective(communicator, begun.merge(communicator, 1L, Long::sum));
                    barriers.add(request);
                }
            }
            advance();
        }

        private void send(int to, Runnable effect) {
            Rank peer = ranks.get(to);
            sent[to]++;
            peer.incoming.get(number).add(() -> {
                peer.received[number]++;
                effect.run();
                peer.advance();
            });
        }

        private void advance() {
            posted.removeIf(this::match);
            barriers.removeIf(this::advanceBarrier);
        }

        private boolean match(Request receive) {
            for (Message message : unexpected) {
                if (receive.peer != Envelope.ANY && receive.peer != message.source()) continue;
                if (receive.tag != Envelope.ANY && receive.tag != message.send().tag) continue;
                if (message.send().kind == Kind.SYNCHRONOUS_SEND) {
                    send(message.source(), () -> message.send().done = true);
                }
                unexpected.remove(message);
                receive.done = true;
                return true;
            }
            return false;
        }

        /** A token goes up the chain of ranks and comes back down. */
        private boolean advanceBarrier(Request barrier) {
            boolean last = number == ranks.size() - 1;
            if (!barrier.passedOn) {
                barrier.peer = number - 1;
                if (number > 0 && !tokens.contains(new Token(number - 1, barrier.collective))) return false;
                barrier.passedOn = true;
                if (!last) pass(barrier, number + 1);
            }
            barrier.peer = number + 1;
            if (!last && !tokens.contains(new Token(number + 1, barrier.collective))) return false;
            if (number > 0) pass(barrier, number - 1);
            barrier.done = true;
            return true;
        }

        private void pass(Request barrier, int to) {
            send(to, () -> ranks.get(to).tokens.add(new Token(number, barrier.collective)));
        }

        RankState publish() {
            List<BlockedThread> blocked = new ArrayList<>();
            List<Request> background = new ArrayList<>(barriers);
            for (Program thread : threads) {
                if (!thread.asleep()) continue;
                Call call = thread.calls.get(thread.next);
                background.removeAll(call.requests());
                blocked.add(new BlockedThread(threads.indexOf(thread), call.any(), waits(call.requests())));
            }
            Map<Integer, RankState.Link> links = new HashMap<>();
            for (int peer = 0; peer < sent.length; peer++) {
                links.put(peer, new RankState.Link(sent[peer], received[peer]));
            }
            Map<Long, RankState.Membership> communicators = new HashMap<>();
            begun.forEach((id, count) -> communicators.put(id, new RankState.Membership("", ranks.size(), count)));
            return new RankState(
                    number,
                    RankState.Condition.RUNNING,
                    0,
                    threads.stream().anyMatch(this::canRun),
                    false,
                    blocked,
                    waits(background),
                    RankState.Queue.EMPTY,
                    RankState.Queue.EMPTY,
                    links,
                    communicators);
        }

        private static List<Wait> waits(List<Request> requests) {
            List<Wait> waits = new ArrayList<>();
            for (Request request : requests) {
                if (request.done) continue;
                Wait.Cause cause = switch (request.kind) {
                    case SEND, SYNCHRONOUS_SEND -> Wait.Cause.RECEIVER;
                    case RECEIVE -> Wait.Cause.MESSAGE;
                    case BARRIER -> Wait.Cause.COLLECTIVE;
                };
                Envelope envelope = new Envelope(request.collective.communicator(), request.peer, request.tag, 0, 0);
                waits.add(new Wait("wait", cause, envelope, request.collective.instance()));
            }
            return waits;
        }
    }
}
