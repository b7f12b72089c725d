package io.mpit.analysis.trace;

import io.mpit.analysis.trace.Call.Cause;
import io.mpit.analysis.trace.WaitState.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds wait states in one pass. A call waits from its start until the latest thing of another rank that it needed: a
 * send, a receiver's call, or the last arrival at a collective. What is left of the call is the library's own work.
 */
final class WaitFinder implements TraceListener {
    private final List<Rank> ranks;
    private final Meetings<Cause> collectives;
    private final Timeline timeline;
    private final WaitTotals totals = new WaitTotals();

    private final Map<Message.Id, InFlight> inFlight = new BoundedMap<>() {
        @Override
        void forgotten(Message.Id id) {
            ranks.get(id.receiver()).unmatched.remove(id);
        }
    };

    private @Nullable Rank lastToEnd;

    private static final class Rank {
        final RankPath path;

        /** By thread. */
        final List<@Nullable Call> calls = new ArrayList<>();

        /** When each message was sent that no receive here has matched yet, oldest first. */
        final SequencedMap<Message.Id, Long> unmatched = new LinkedHashMap<>();

        /** By receiver. */
        final Map<Integer, Sent> sent = new HashMap<>();

        @Nullable
        Cause lastQueuedSend;

        long callEnteredNanos;
        long recordingSinceNanos;
        long recordedNanos;
        long endedNanos;

        Rank(int rank) {
            path = new RankPath(rank);
        }
    }

    private static final class Sent {
        long messages;
        long bytes;
    }

    /** A message that is not yet complete on both sides. */
    private static final class InFlight {
        @Nullable
        Cause send;

        @Nullable
        Cause match;

        /** Set if the receive was heard first, as when the sending thread was preempted before it could record. */
        @Nullable
        Call receivingCall;

        boolean sendCompleted;
        long matchedNanos = Long.MAX_VALUE;
        long receivedNanos = Long.MAX_VALUE;
    }

    WaitFinder(int size) {
        ranks = IntStream.range(0, size).mapToObj(Rank::new).toList();
        collectives = new Meetings<>(size);
        timeline = new Timeline(size);
    }

    @Override
    public void recordingBegan(int rank, long nanos) {
        ranks.get(rank).recordingSinceNanos = nanos;
        ranks.get(rank).path.resume(nanos);
    }

    @Override
    public void recordingEnded(int rank, long nanos) {
        Rank state = ranks.get(rank);
        timeline.addRecorded(rank, state.recordingSinceNanos, nanos);
        state.recordedNanos += nanos - state.recordingSinceNanos;
        state.endedNanos = nanos;
        state.path.pause(nanos);
        // They may be received unseen, and would then look passed over for ever.
        state.unmatched.clear();
        if (lastToEnd == null || nanos > lastToEnd.endedNanos) lastToEnd = state;
    }

    @Override
    public void eventsDropped(int rank, long nanos, long count) {
        ranks.get(rank).unmatched.clear();
    }

    @Override
    public void entered(TraceThread thread, long nanos, Scope scope) {
        Rank rank = ranks.get(thread.rank());
        if (scope.kind() == Scope.Kind.REGION) {
            rank.path.inRegion(scope.name(), nanos);
        } else if (scope.kind() == Scope.Kind.CALL) {
            rank.callEnteredNanos = nanos;
            while (rank.calls.size() <= thread.index()) rank.calls.add(null);
            Call outer = callOf(thread);
            if (outer == null) rank.calls.set(thread.index(), new Call(thread, nanos, scope.name()));
            else outer.nestedCalls++;
        } else {
            Call call = callOf(thread);
            if (call != null) call.waitBeganNanos = nanos;
        }
    }

    @Override
    public void left(TraceThread thread, long nanos, Scope scope) {
        Call call = callOf(thread);
        if (scope.kind() == Scope.Kind.REGION) {
            ranks.get(thread.rank()).path.inRegion(thread.region(), nanos);
        } else if (call != null && scope.kind() == Scope.Kind.CALL && call.nestedCalls-- == 0) {
            leave(thread, call, nanos);
        } else if (call != null && scope.kind() == Scope.Kind.WAIT) {
            waitEnded(call, scope, nanos);
        }
    }

    private void waitEnded(Call call, Scope wait, long nanos) {
        if (wait.peer() < 0 || wait.peer() >= ranks.size()) return;
        long peerEnteredNanos = ranks.get(wait.peer()).callEnteredNanos;
        if (wait.name().equals("waiting_for_space")) {
            call.fullPeer = wait.peer();
            call.fullUntilNanos = nanos;
        } else if (wait.name().equals("waiting_for_message") && peerEnteredNanos > call.waitBeganNanos) {
            call.stall = new Call.Stall(wait.peer(), call.waitBeganNanos, peerEnteredNanos);
        }
    }

    private void leave(TraceThread thread, Call call, long nanos) {
        Rank rank = ranks.get(call.rank);
        rank.calls.set(thread.index(), null);
        call.left = true;
        // A probe completes no receive. What ended its wait is the message that was queued last.
        if (rank.lastQueuedSend != null && call.operation.equals("probe")) {
            call.needed(Kind.LATE_SENDER, rank.lastQueuedSend);
        }
        timeline.addCall(call.rank, call.enteredNanos, nanos);
        if (call.cause != null) {
            count(call, call.cause, nanos);
            rank.path.continueFrom(call.cause.path());
        }
    }

    private void count(Call call, Cause latest, long limitNanos) {
        Cause cause = latest.nanos() <= limitNanos ? latest : new Cause(latest.rank(), limitNanos, latest.path());
        long fromNanos = call.countedUntilNanos;
        if (cause.nanos() <= fromNanos) return;
        totals.add(call.kind, call, cause, fromNanos);
        if (call.passedOverNanos < cause.nanos()) {
            totals.add(Kind.WRONG_ORDER, call, cause, Math.max(fromNanos, call.passedOverNanos));
        }
        timeline.addWait(call.rank, fromNanos, cause.nanos());
        call.countedUntilNanos = cause.nanos();
    }

    @Override
    public void callSite(TraceThread thread, String site) {
        Call call = callOf(thread);
        if (call != null) call.site = site;
    }

    @Override
    public void sendPosted(TraceThread thread, long nanos, Message message) {
        Message.Id id = message.id();
        Sent sent = ranks.get(id.sender()).sent.computeIfAbsent(id.receiver(), _ -> new Sent());
        sent.messages++;
        sent.bytes += message.bytes();

        InFlight flight = flightOf(message);
        Cause send = causeAt(id.sender(), nanos);
        flight.send = send;
        Rank receiver = ranks.get(id.receiver());
        if (flight.match == null && flight.receivedNanos == Long.MAX_VALUE && receiver.path.isRecording()) {
            receiver.unmatched.put(id, nanos);
        }
        Call call = flight.receivingCall;
        if (call != null && call.needed(Kind.LATE_SENDER, send) && call.left) count(call, send, flight.receivedNanos);
    }

    @Override
    public void messageQueued(TraceThread thread, long nanos, Message message) {
        ranks.get(thread.rank()).lastQueuedSend = flightOf(message).send;
    }

    @Override
    public void messageMatched(TraceThread thread, long nanos, Message message) {
        // A receive that was posted early still matches only once its rank calls the library again.
        Call call = callOf(thread);
        InFlight flight = flightOf(message);
        flight.matchedNanos = nanos;
        flight.match = causeAt(thread.rank(), call == null ? nanos : call.enteredNanos);
        ranks.get(thread.rank()).unmatched.remove(message.id());
    }

    @Override
    public void sendCompleted(TraceThread thread, long nanos, Message message, boolean handshake) {
        InFlight flight = flightOf(message);
        Call call = callOf(thread);
        int receiver = message.id().receiver();
        if (call != null && handshake && flight.match != null) {
            call.needed(Kind.LATE_RECEIVER, flight.match);
        } else if (call != null && !handshake && call.fullPeer == receiver) {
            call.needed(Kind.LATE_RECEIVER, causeAt(receiver, call.fullUntilNanos));
        }
        // It was cancelled, and no receive will pass it over.
        if (handshake && flight.match == null) ranks.get(receiver).unmatched.remove(message.id());
        flight.sendCompleted = true;
        if (flight.receivedNanos != Long.MAX_VALUE) inFlight.remove(message.id());
    }

    @Override
    public void receiveCompleted(TraceThread thread, long nanos, Message message, long request) {
        InFlight flight = flightOf(message);
        Rank rank = ranks.get(thread.rank());
        if (flight.match == null) rank.unmatched.remove(message.id());
        Call call = callOf(thread);
        if (flight.send == null) {
            flight.receivingCall = call;
        } else if (call != null && call.needed(Kind.LATE_SENDER, flight.send) && !rank.unmatched.isEmpty()) {
            call.passedOverNanos = rank.unmatched.firstEntry().getValue();
        }
        if (call != null && call.stall != null) blameStall(call, call.stall, flight, message.id());
        flight.receivedNanos = nanos;
        if (flight.sendCompleted) inFlight.remove(message.id());
    }

    /** The data of a large message may move only while its sender is in the library, however early it was posted. */
    private void blameStall(Call call, Call.Stall stall, InFlight flight, Message.Id id) {
        if (stall.sender() == id.sender() && flight.matchedNanos <= stall.sinceNanos()) {
            call.needed(Kind.LATE_SENDER, causeAt(id.sender(), stall.untilNanos()));
        }
    }

    @Override
    public void communicatorMade(TraceThread thread, long communicator, int size, int member) {
        collectives.join(communicator, size);
    }

    @Override
    public void collectiveBegan(TraceThread thread, long nanos, Collective collective) {
        Cause latest = collectives.latest(collective.id());
        collectives.arrive(
                collective.id(), latest != null && latest.nanos() > nanos ? latest : causeAt(thread.rank(), nanos));
    }

    @Override
    public void collectiveEnded(TraceThread thread, long nanos, Collective collective) {
        // A member that arrives after this rank has left was not needed, whatever the operation and its algorithm.
        Cause latest = collectives.latest(collective.id());
        Call call = callOf(thread);
        if (call != null && latest != null && latest.rank() != thread.rank()) {
            call.needed(Kind.WAIT_AT_COLLECTIVE, latest);
        }
        collectives.depart(collective.id());
    }

    private InFlight flightOf(Message message) {
        return inFlight.computeIfAbsent(message.id(), _ -> new InFlight());
    }

    private Cause causeAt(int rank, long nanos) {
        return new Cause(rank, nanos, ranks.get(rank).path.upTo(nanos));
    }

    private @Nullable Call callOf(TraceThread thread) {
        List<@Nullable Call> calls = ranks.get(thread.rank()).calls;
        return thread.index() < calls.size() ? calls.get(thread.index()) : null;
    }

    List<WaitState> waitStates() {
        return totals.toWaitStates();
    }

    long recordedNanos(int rank) {
        return ranks.get(rank).recordedNanos;
    }

    CriticalPath criticalPath() {
        return lastToEnd == null
                ? new CriticalPath(List.of())
                : lastToEnd.path.upTo(lastToEnd.endedNanos).toCriticalPath();
    }

    List<TraceAnalysis.Traffic> traffic() {
        return IntStream.range(0, ranks.size())
                .boxed()
                .flatMap(sender -> ranks.get(sender).sent.entrySet().stream()
                        .sorted(Map.Entry.comparingByKey())
                        .map(to -> new TraceAnalysis.Traffic(
                                sender, to.getKey(), to.getValue().messages, to.getValue().bytes)))
                .toList();
    }

    Timeline timeline() {
        return timeline;
    }
}
