package io.mpit.core;

import io.mpit.core.Choice.Kind;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import io.mpit.job.Job;
import java.io.IOException;
import java.nio.file.Path;

/**
 * The outcomes that timing decides: what each receive, probe, test and cancel found. This class lets them be; its
 * subclasses record them, or repeat those of a record.
 *
 * <p>Sends and collectives are recorded too. A rank that departs from the record thus finds that out itself, and leaves
 * no other waiting for a message that will never come.
 */
sealed class Choices permits ChoiceRecorder, ChoiceReplayer {
    /** The outcome of a probe that found no message, and of a receive that was cancelled. */
    static final long NOTHING = -1;

    final Job job;
    private final boolean active;

    Choices(Job job, boolean active) {
        this.job = job;
        this.active = active;
    }

    static Choices open(Job job) throws IOException {
        String replayed = CoreSettings.REPLAY_DIR.get();
        String recorded = CoreSettings.RECORD_DIR.get();
        if (replayed.isEmpty()) {
            return recorded.isEmpty() ? new Choices(job, false) : ChoiceRecorder.open(Path.of(recorded), job);
        }
        Choices replayer = ChoiceReplayer.open(Path.of(replayed), job);
        if (!recorded.isEmpty()) {
            ChoiceLog.copy(Path.of(replayed), Path.of(recorded), job.rank());
        }
        return replayer;
    }

    final boolean isActive() {
        return active;
    }

    /** Whether the next call's outcome will be a recorded one. */
    boolean isReplaying() {
        return false;
    }

    /** The outcome that a call is to have: the one that it found, or in a replay the one recorded. */
    long choose(Choice found) {
        return found.outcome();
    }

    /** The same for a call on so many requests. */
    final long choose(Kind kind, int requests, long found) {
        return active ? choose(Choice.of(kind, requests, found)) : found;
    }

    /** The same for a call that names a communicator. */
    final long choose(Kind kind, Channel channel, int peer, long argument, long found) {
        return active ? choose(new Choice(kind, channel.communicatorId(), peer, argument, found)) : found;
    }

    final void collectiveBegins(Channel channel, Operation operation, int root) {
        if (active) {
            choose(Kind.COLLECTIVE, channel, root, Choice.codeOf(operation), 0);
        }
    }

    /** A receive is about to be posted. A replay narrows it to the message that it got. */
    void posting(Receive receive) {}

    /** A receive whose {@link Receive#choice} is set has matched, or been cancelled. This may run under the lock. */
    void settled(Receive receive) {}

    void flush() {}

    /** The program has called Finalize. */
    void finish() {}

    /** The error for a program that no longer does what it did in the record. */
    CommException departure(String how) {
        return new CommException(ErrorClass.REQUEST, how);
    }

    /** The source and sequence number of the message that was found, as one outcome. */
    final long outcomeOf(Selection found) {
        return found.cancelled ? NOTHING : found.sequence * job.size() + found.source;
    }

    /** Makes a receive or a probe take only the message of an outcome. */
    final void narrow(Selection wanted, long outcome) {
        int source = outcome == NOTHING ? Communicator.ANY_SOURCE : (int) (outcome % job.size());
        if (source >= wanted.channel().senders().size()) {
            throw departure("its communicator has no rank " + source + ", from which the record has a message");
        }
        wanted.ask(wanted.channel(), source, wanted.tag);
        // No message is filed by its sequence number under any source, so one that found nothing does so again.
        wanted.pattern = Matcher.BY_SEQUENCE;
        wanted.sequence = outcome / job.size();
    }
}
