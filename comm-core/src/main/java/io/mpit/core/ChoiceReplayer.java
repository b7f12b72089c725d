package io.mpit.core;

import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import io.mpit.job.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Repeats the choices of a record, and ends the job where the program departs from it. */
final class ChoiceReplayer extends Choices {
    private final Job job;
    private final ChoiceLog.Reader calls;

    /** Runs ahead of the calls, since a receive must know its match when it is posted. */
    private final ChoiceLog.Reader matches;

    private final Map<Long, Long> matchesAhead = new HashMap<>();
    private final Map<Long, Long> expected = new HashMap<>();
    private volatile @Nullable Thread caller;
    private ChoiceLog.@Nullable Entry current;
    private long left;
    private long choices;
    private long wildcards;

    private ChoiceReplayer(Path folder, Job job) throws IOException {
        super(true, true);
        this.job = job;
        calls = new ChoiceLog.Reader(folder, job);
        matches = new ChoiceLog.Reader(folder, job);
    }

    static Choices open(Path folder, Job job) throws IOException {
        try (ChoiceLog.Reader whole = new ChoiceLog.Reader(folder, job)) {
            for (ChoiceLog.Entry entry; (entry = whole.next()) != null; ) {
                if (entry.kind() == Kind.SECOND_THREAD) {
                    throw new IOException("rank " + job.rank() + " of the run in " + folder
                            + " communicated from several threads, and replay needs one thread per rank");
                }
            }
        }
        return new ChoiceReplayer(folder, job);
    }

    @Override
    long choose(Kind kind, long argument, long found) {
        choices++;
        while (left == 0) {
            current = next(calls);
            if (current == null) throw departure("the record ends before " + kind.description);
            if (current.kind() != Kind.MATCH) left = current.repeats();
        }
        left--;
        ChoiceLog.Entry recorded = current;
        if (recorded == null || recorded.kind() != kind) {
            String other = recorded == null ? "nothing" : recorded.kind().description;
            throw departure("it calls " + kind.description + " where the record has " + other);
        }
        if (recorded.argument() != argument) {
            String what = kind == Kind.WILDCARD || kind == Kind.PROBE ? " has tag " : " has a count of ";
            throw departure(kind.description + what + argument + " where the record has " + recorded.argument());
        }
        boolean indexes = kind == Kind.ANY || kind == Kind.SOME;
        if (indexes && (recorded.outcome() < NOTHING || recorded.outcome() > argument)) {
            throw departure("the record is damaged");
        }
        return recorded.outcome();
    }

    @Override
    void posting(Receive receive, int senders) {
        if (choose(Kind.WILDCARD, receive.tag, 0) != receive.channel().communicatorId()) {
            throw departure(Kind.WILDCARD.description + " is on another communicator than in the record");
        }
        long outcome = matchOf(++wildcards);
        if (outcome == NOTHING) {
            // It was cancelled, or the run ended first. No message has a sequence number under no source.
            receive.pattern = Matcher.BY_SEQUENCE;
            return;
        }
        if (sourceOf(outcome) >= senders) throw departure("the record is damaged");
        receive.ask(receive.channel(), sourceOf(outcome), receive.tag);
        receive.choice = wildcards;
        expected.put(wildcards, outcome);
    }

    @Override
    void matched(Receive receive) {
        Long outcome = expected.remove(receive.choice);
        if (outcome != null && outcome != outcomeOf(receive)) {
            receive.failure = new CommException(
                    ErrorClass.OTHER, where("rank " + receive.source + " sent other messages than it did"));
        }
    }

    @Override
    void noteCall(Operation operation) {
        if (caller == null) caller = Thread.currentThread();
        if (caller != Thread.currentThread()) throw departure("a second thread communicates, and replay needs one");
    }

    @Override
    void finish() {
        choose(Kind.FINALIZE, 0, 0);
    }

    @Override
    CommException departure(String how) {
        String message = where(how);
        job.abort(1, message);
        return new CommException(ErrorClass.OTHER, message);
    }

    private String where(String how) {
        String site = StackWalker.getInstance()
                .walk(frames -> frames.filter(frame -> !isLibrary(frame.getClassName()))
                        .findFirst()
                        .map(frame -> " at " + frame.toStackTraceElement())
                        .orElse(""));
        return "rank " + job.rank() + " departs from the record at choice " + choices + site + ": " + how;
    }

    private static boolean isLibrary(String className) {
        return className.startsWith("io.mpit.core.")
                || className.startsWith("io.mpit.transport.")
                || className.startsWith("mpi.");
    }

    private long matchOf(long wildcard) {
        Long outcome = matchesAhead.remove(wildcard);
        for (ChoiceLog.Entry entry; outcome == null && (entry = next(matches)) != null; ) {
            if (entry.kind() != Kind.MATCH) continue;
            if (entry.argument() == wildcard) outcome = entry.outcome();
            else matchesAhead.put(entry.argument(), entry.outcome());
        }
        return outcome == null ? NOTHING : outcome;
    }

    private ChoiceLog.@Nullable Entry next(ChoiceLog.Reader reader) {
        try {
            return reader.next();
        } catch (IOException e) {
            throw departure("the record cannot be read: " + e.getMessage());
        }
    }
}
