package io.mpit.core;

import io.mpit.core.Choice.Kind;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import io.mpit.job.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Repeats the choices of a record, and ends the job where the program departs from it. Past the end of a run that
 * never reached Finalize the rank goes on freely, so that the others still get as far as they did.
 */
final class ChoiceReplayer extends Choices {
    /** A receive must know its match when it is posted. Matches that came later than this many receives are kept. */
    private static final int RECEIVES_READ_AHEAD = 1 << 14;

    private final ChoiceLog.Reader calls;
    private final ChoiceLog.Reader ahead;

    /** By the receive's number. */
    private final Map<Long, Long> matches = new HashMap<>();

    private @Nullable Thread caller;
    private @Nullable Choice upcoming;
    private boolean free;
    private long callsMade;
    private long receives;

    private ChoiceReplayer(Path file, Job job) throws IOException {
        super(job, true);
        survey(file);
        calls = new ChoiceLog.Reader(file, job);
        ahead = new ChoiceLog.Reader(file, job);
        advance();
    }

    /** A record that cannot be replayed ends the job before the program has done anything. */
    static Choices open(Path folder, Job job) throws IOException {
        try {
            return new ChoiceReplayer(ChoiceLog.file(folder, job.rank()), job);
        } catch (IOException e) {
            job.abort(1, "cannot replay: " + e.getMessage());
            throw e;
        }
    }

    private void survey(Path file) throws IOException {
        try (ChoiceLog.Reader whole = new ChoiceLog.Reader(file, job)) {
            for (Choice choice = whole.next(); choice != null; choice = whole.next()) {
                if (choice.kind() == Kind.SECOND_THREAD) {
                    throw new IOException("rank " + job.rank() + " of the run in " + file.getParent()
                            + " communicated from several threads, and replay needs one thread per rank");
                }
                if (choice.kind() == Kind.MATCH && choice.argument() > RECEIVES_READ_AHEAD) {
                    matches.put(whole.receives() - choice.argument(), choice.outcome());
                }
            }
        }
    }

    @Override
    synchronized boolean isReplaying() {
        return upcoming != null;
    }

    @Override
    synchronized long choose(Choice found) {
        Choice recorded = upcoming;
        if (recorded == null) {
            goFree();
            return found.outcome();
        }
        callsMade += found.kind() == Kind.INDEX ? 0 : 1;
        if (caller == null || found.kind() == Kind.FINALIZE) {
            caller = Thread.currentThread();
        }
        if (!caller.equals(Thread.currentThread())) {
            throw departure("a second thread communicates, and replay needs one thread per rank");
        }
        if (!recorded.isSameCall(found)) {
            String expected = recorded.describe();
            throw departure("it calls " + found.describe() + ", where the record has "
                    + (expected.equals(found.describe()) ? "that on another communicator" : expected));
        }
        advance();
        return recorded.outcome();
    }

    @Override
    synchronized void posting(Receive receive) {
        choose(Kind.RECEIVE, receive.channel(), receive.source, receive.tag, 0);
        receives++;
        while (ahead.receives() <= receives + RECEIVES_READ_AHEAD && !matches.containsKey(receives)) {
            Choice choice = next(ahead);
            if (choice == null) {
                break;
            }
            if (choice.kind() == Kind.MATCH && choice.argument() <= RECEIVES_READ_AHEAD) {
                matches.put(ahead.receives() - choice.argument(), choice.outcome());
            }
        }
        // One that was still posted when the run ended took no message from another, so it can stay as it is.
        Long outcome = matches.remove(receives);
        if (outcome != null) {
            narrow(receive, outcome);
        }
    }

    @Override
    synchronized void finish() {
        choose(Kind.FINALIZE, 0, 0);
        try (calls;
                ahead) {
            upcoming = null;
        } catch (IOException onlyRead) {
            // Nothing is lost.
        }
    }

    @Override
    synchronized CommException departure(String how) {
        String site = StackWalker.getInstance()
                .walk(frames -> frames.filter(frame -> !isLibrary(frame.getClassName()))
                        .findFirst()
                        .map(frame -> ", at " + frame.toStackTraceElement())
                        .orElse(""));
        String message = "the replay departs from the record on rank " + job.rank() + ", in its call " + callsMade
                + site + ": " + how;
        job.abort(1, message);
        return new CommException(ErrorClass.OTHER, message);
    }

    private static boolean isLibrary(String className) {
        return className.startsWith("io.mpit.core.") || className.startsWith("mpi.");
    }

    private void goFree() {
        if (!free) {
            System.err.println("mpit: the record of rank " + job.rank() + " ends before Finalize, after " + callsMade
                    + " calls; the rank goes on without it");
        }
        free = true;
    }

    private void advance() {
        do {
            upcoming = next(calls);
        } while (upcoming != null && upcoming.kind() == Kind.MATCH);
    }

    private @Nullable Choice next(ChoiceLog.Reader reader) {
        try {
            return reader.next();
        } catch (IOException e) {
            throw departure("the record can no longer be read: " + e.getMessage());
        }
    }
}
