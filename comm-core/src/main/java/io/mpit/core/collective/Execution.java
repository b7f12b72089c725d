package io.mpit.core.collective;

import io.mpit.core.Channel;
import io.mpit.core.Receive;
import io.mpit.core.Request;
import io.mpit.core.Send;
import io.mpit.core.data.Payload;
import io.mpit.core.data.Reducer;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Carries out a {@link Schedule}, never waiting itself.
 *
 * <p>After a failure it goes on to the end, so that no rank waits for ever. But it touches no more data, and each
 * message that it still owes is a notice of failure, so that no rank gets a wrong answer.
 */
final class Execution {
    private final Scratch scratch = new Scratch();
    private final Reducer reducer = new Reducer();
    private Schedule schedule = new Schedule();
    private Buffers buffers = schedule.buffers;

    private @Nullable Channel channel;
    private int tag;
    private boolean blocking;
    private int nextStep;

    // The requests since the last await; those below the checked count are done.
    private Send[] sends = {new Send()};
    private int sendCount;
    private int sendsChecked;
    private Receive[] receives = {new Receive()};
    private int[] receiveSteps = new int[1];
    private int receiveCount;
    private int receivesChecked;

    private @Nullable Throwable failure;
    private boolean spoilt;

    /** Fails the call on this rank only. */
    void failAtEnd(Throwable cause) {
        if (failure == null) failure = cause;
    }

    boolean succeeded() {
        return failure == null;
    }

    void begin(Schedule steps, Channel on, int messageTag, boolean isBlocking) {
        // Comparing is cheaper than the collector's barrier on a store.
        if (schedule != steps) {
            schedule = steps;
            buffers = steps.buffers;
        }
        if (channel != on) channel = on;
        tag = messageTag;
        blocking = isBlocking;
        nextStep = 0;
        if (buffers.scratchBytes() == 0) return;
        try {
            buffers.bindScratch(scratch.acquire(buffers.scratchBytes()));
        } catch (CommException e) {
            spoil(e);
        }
    }

    /** Takes all the steps that it can. Returns a request that it must wait for, or null at the end. */
    @Nullable
    Request advance() {
        for (int index = nextStep; index < schedule.length(); index++) {
            Step step = schedule.step(index);
            if (step.action != Step.AWAIT) {
                take(step, index);
                continue;
            }
            Request pending = firstPending();
            if (pending != null) {
                nextStep = index;
                return pending;
            }
        }
        return null;
    }

    /** Another thread may be advancing meanwhile. */
    List<Request> openRequests() {
        List<Request> open = new ArrayList<>(Arrays.asList(receives));
        open.addAll(Arrays.asList(sends));
        open.removeIf(request -> request == null || request.isDone());
        return open;
    }

    /** Lets go of the scratch space, and returns why the call failed, or null. */
    @Nullable
    Throwable end() {
        scratch.release();
        spoilt = false;
        Throwable cause = failure;
        if (cause != null) failure = null;
        return cause;
    }

    private void take(Step step, int index) {
        int action = step.action;
        try {
            if (action == Step.SEND) {
                send(step);
            } else if (action == Step.RECEIVE) {
                receive(step, index);
            } else if (spoilt) {
                return;
            } else if (action == Step.COPY) {
                Payload.copy(step.source, step.sourceFrom, step.target, step.targetFrom, step.bytes);
            } else {
                reduce(step);
            }
        } catch (RuntimeException | Error e) {
            spoil(e);
        }
    }

    private void send(Step step) {
        if (sendCount == sends.length) growSends();
        Send send = sends[sendCount];
        if (spoilt) {
            channel().startFailureNotice(send, step.peerWorldRank, tag);
        } else {
            select(send.payload(), step.source, step.sourceFrom, step.bytes);
            channel().start(send, step.peerWorldRank, tag);
        }
        if (send.isDone()) check(send);
        else sendCount++;
    }

    private void receive(Step step, int index) {
        if (receiveCount == receives.length) growReceives();
        Receive receive = receives[receiveCount];
        select(receive.payload(), step.target, step.targetFrom, spoilt ? 0 : step.bytes);
        channel().start(receive, step.peerWorldRank, tag, blocking);
        receiveSteps[receiveCount++] = index;
    }

    private static void select(Payload part, Payload whole, long from, long bytes) {
        if (bytes > 0) part.bindRange(whole, from, bytes);
        else part.clear();
    }

    private void reduce(Step step) {
        reducer.reduce(
                schedule.op(),
                schedule.type(),
                step.source,
                step.sourceFrom,
                step.rightOperand,
                step.rightOperandFrom,
                step.target,
                step.targetFrom,
                step.bytes);
    }

    private @Nullable Request firstPending() {
        for (; receivesChecked < receiveCount; receivesChecked++) {
            Receive receive = receives[receivesChecked];
            if (!receive.isDone()) return receive;
            Step step = schedule.step(receiveSteps[receivesChecked]);
            if (receive.failure() != null || receive.receivedBytes() != step.bytes || receive.isFailureNotice()) {
                examine(receive, step);
            }
        }
        for (; sendsChecked < sendCount; sendsChecked++) {
            if (!sends[sendsChecked].isDone()) return sends[sendsChecked];
            check(sends[sendsChecked]);
        }
        sendCount = 0;
        sendsChecked = 0;
        receiveCount = 0;
        receivesChecked = 0;
        return null;
    }

    private void check(Send send) {
        CommException cause = send.failure();
        if (cause != null) failAtEnd(cause.raisedHere());
    }

    /**
     * Programs often offer more room than is sent, which other libraries allow. That is harmless where the message goes
     * straight to the program's buffer, at a place that does not depend on the count.
     */
    private void examine(Receive receive, Step step) {
        if (spoilt) return;
        CommException cause = receive.failure();
        String peer = "world rank " + step.peerWorldRank;
        if (receive.isFailureNotice()) {
            spoil(new CommException(ErrorClass.OTHER, "the collective failed on " + peer + ", or on a rank before it"));
        } else if (cause != null && cause.errorClass() != ErrorClass.TRUNCATE) {
            spoil(cause.raisedHere());
        } else if (cause != null || schedule.needsExactLengths() || buffers.isScratch(step.target)) {
            spoil(new CommException(
                    cause != null ? ErrorClass.TRUNCATE : ErrorClass.COUNT,
                    "the ranks' counts do not match: " + peer + " sent " + receive.sentBytes() + " bytes where "
                            + step.bytes + " were expected"));
        }
    }

    private void spoil(Throwable cause) {
        failAtEnd(cause);
        spoilt = true;
    }

    private Channel channel() {
        return Objects.requireNonNull(channel);
    }

    private void growSends() {
        Send[] more = Arrays.copyOf(sends, 2 * sendCount);
        for (int i = sendCount; i < more.length; i++) more[i] = new Send();
        sends = more;
    }

    private void growReceives() {
        Receive[] more = Arrays.copyOf(receives, 2 * receiveCount);
        for (int i = receiveCount; i < more.length; i++) more[i] = new Receive();
        receives = more;
        receiveSteps = Arrays.copyOf(receiveSteps, more.length);
    }
}
