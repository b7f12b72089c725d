package io.mpit.core;

import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import java.util.ArrayList;
import java.util.List;

/** The unfinished {@link Task tasks}. One thread at a time advances them all, outside the lock. */
final class Tasks {
    private final Engine engine;
    private final List<Task> unfinished = new ArrayList<>();

    /** The advancing thread's copy of the list. */
    private final List<Task> round = new ArrayList<>();

    private int count;
    private boolean due;
    private boolean advancing;

    Tasks(Engine engine) {
        this.engine = engine;
    }

    /** Takes the first steps at once. The caller does not hold the lock. */
    void start(Task task) {
        task.begin();
        boolean finished = advance(task);
        engine.lock();
        try {
            if (finished) {
                finish(task);
            } else {
                unfinished.add(task);
                count++;
                nudge();
            }
        } finally {
            engine.unlock();
        }
    }

    /** Something has happened that a task may have been waiting for. */
    void nudge() {
        if (count == 0 || due) return;
        due = true;
        if (!advancing) engine.noteChore();
    }

    /** Whether the caller is to call {@link #advanceAll}, after it has unlocked. */
    boolean claim() {
        if (!due || advancing) return false;
        due = false;
        advancing = true;
        round.addAll(unfinished);
        return true;
    }

    void advanceAll() {
        int finished = 0;
        for (int i = 0; i < round.size(); i++) {
            Task task = round.get(i);
            if (advance(task)) round.set(finished++, task);
        }
        engine.lock();
        try {
            count -= finished;
            for (int i = 0; i < finished; i++) {
                unfinished.remove(round.get(i));
                finish(round.get(i));
            }
            round.clear();
            advancing = false;
            if (due) engine.noteChore();
        } finally {
            engine.unlock();
        }
    }

    List<Task> unfinished() {
        return unfinished;
    }

    private void finish(Task task) {
        if (task.holds != null) task.holds.release();
        task.holds = null;
        engine.complete(task);
    }

    private static boolean advance(Task task) {
        try {
            return task.advance();
        } catch (CommException e) {
            task.failure = e;
        } catch (RuntimeException | Error e) {
            // It may be another thread's task, so this thread's call must not be the one to fail.
            task.failure = new CommException(ErrorClass.OTHER, "the operation failed: " + e, e);
        }
        return true;
    }
}
