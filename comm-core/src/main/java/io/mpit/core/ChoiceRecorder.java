package io.mpit.core;

import io.mpit.job.Job;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Logs the choices. A run of equal ones, such as a loop of failed tests, is one record. */
final class ChoiceRecorder extends Choices {
    private final Path file;

    /** Null once there is no point in going on. */
    private @Nullable DataOutputStream out;

    private volatile @Nullable Thread caller;
    private long wildcards;
    private Kind lastKind = Kind.FINALIZE;
    private long lastArgument;
    private long lastOutcome;
    private long repeats;

    private ChoiceRecorder(Path file, DataOutputStream out) {
        super(true, false);
        this.file = file;
        this.out = out;
    }

    static Choices open(Path folder, Job job) throws IOException {
        ChoiceRecorder recorder = new ChoiceRecorder(ChoiceLog.file(folder, job.rank()), ChoiceLog.create(folder, job));
        Runtime.getRuntime().addShutdownHook(new Thread(recorder::flush, "mpit-choices"));
        return recorder;
    }

    @Override
    synchronized long choose(Kind kind, long argument, long found) {
        if (kind != lastKind || argument != lastArgument || found != lastOutcome) writeRun(false);
        lastKind = kind;
        lastArgument = argument;
        lastOutcome = found;
        repeats++;
        return found;
    }

    @Override
    synchronized void posting(Receive receive, int senders) {
        choose(Kind.WILDCARD, receive.tag, receive.channel().communicatorId());
        receive.choice = ++wildcards;
    }

    @Override
    void matched(Receive receive) {
        choose(Kind.MATCH, receive.choice, outcomeOf(receive));
    }

    @Override
    void noteCall(Operation operation) {
        if (caller != Thread.currentThread()) noteThread();
    }

    @Override
    synchronized void flush() {
        writeRun(true);
    }

    @Override
    synchronized void finish() {
        end(Kind.FINALIZE);
    }

    private synchronized void noteThread() {
        if (caller == null) {
            caller = Thread.currentThread();
        } else if (out != null) {
            end(Kind.SECOND_THREAD);
        }
    }

    private void end(Kind last) {
        choose(last, 0, 0);
        writeRun(true);
        try {
            if (out != null) out.close();
        } catch (IOException flushedAlready) {
            // Nothing is lost.
        }
        out = null;
    }

    /** Recording never fails the program. */
    private void writeRun(boolean flush) {
        try {
            if (out != null && repeats > 0) ChoiceLog.write(out, lastKind, lastArgument, lastOutcome, repeats);
            if (out != null && flush) out.flush();
        } catch (IOException e) {
            out = null;
            System.err.println("mpit: " + file + " ends here, so a replay will too: " + e.getMessage());
        }
        repeats = 0;
    }
}
