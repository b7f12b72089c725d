package io.mpit.core;

import io.mpit.core.Choice.Kind;
import io.mpit.job.Job;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Logs the choices. Recording never fails the program. */
final class ChoiceRecorder extends Choices {
    private final Path file;

    /** Null once there is no point in going on. */
    private volatile ChoiceLog.@Nullable Writer log;

    private @Nullable Thread caller;
    private long receives;

    private ChoiceRecorder(Job job, Path file) throws IOException {
        super(job, true);
        this.file = file;
        log = new ChoiceLog.Writer(file, job);
    }

    static Choices open(Path folder, Job job) throws IOException {
        ChoiceRecorder recorder = new ChoiceRecorder(job, ChoiceLog.file(folder, job.rank()));
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(recorder::flush, "mpit-choices"));
        } catch (IllegalStateException endedDuringInit) {
            // No choice has been made yet.
        }
        return recorder;
    }

    @Override
    long choose(Choice found) {
        if (log != null) {
            addCall(found);
        }
        return found.outcome();
    }

    @Override
    void posting(Receive receive) {
        if (log != null) {
            receive.choice = addCall(
                    new Choice(Kind.RECEIVE, receive.channel().communicatorId(), receive.source, receive.tag, 0));
        }
    }

    @Override
    synchronized void settled(Receive receive) {
        add(Choice.of(Kind.MATCH, receives - receive.choice, outcomeOf(receive)));
    }

    @Override
    synchronized void flush() {
        ChoiceLog.Writer open = log;
        try {
            if (open != null) {
                open.flush();
            }
        } catch (IOException e) {
            giveUp(e);
        }
    }

    @Override
    synchronized void finish() {
        end(Kind.FINALIZE);
    }

    /** Returns the number of receives so far. */
    private synchronized long addCall(Choice call) {
        if (caller == null) {
            caller = Thread.currentThread();
        }
        if (caller.equals(Thread.currentThread())) {
            add(call);
        } else {
            end(Kind.SECOND_THREAD);
        }
        return call.kind() == Kind.RECEIVE ? ++receives : receives;
    }

    private void add(Choice choice) {
        ChoiceLog.Writer open = log;
        try {
            if (open != null) {
                open.add(choice);
            }
        } catch (IOException e) {
            giveUp(e);
        }
    }

    private void end(Kind last) {
        add(Choice.of(last, 0, 0));
        try (ChoiceLog.Writer _ = log) {
            log = null;
        } catch (IOException e) {
            giveUp(e);
        }
    }

    private void giveUp(IOException cause) {
        log = null;
        System.err.println("mpit: " + file + " stops here, and the program goes on: " + cause.getMessage());
    }
}
