package io.mpit.job;

import io.mpit.job.pmi.PmiException;
import io.mpit.job.pmi.PmiMessage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A rank under a launcher that speaks PMI-1. A thread listens to the launcher, and so notices when it is gone. */
final class PmiJob extends LaunchedJob {
    private final PmiLink link;
    private final String store;
    private final boolean underMpitRun;
    private final RankEnds ends = new RankEnds();

    /** Held from a request to its reply: the protocol has one at a time. */
    private final ReentrantLock turn = new ReentrantLock();

    private final ReentrantLock mailbox = new ReentrantLock();
    private final Condition delivered = mailbox.newCondition();
    private @Nullable PmiMessage reply;
    private @Nullable IOException failure;

    PmiJob(PmiLink link, String store, Placement placement, boolean underMpitRun) {
        super(placement);
        this.link = link;
        this.store = store;
        this.underMpitRun = underMpitRun;
        Thread.ofPlatform().daemon().name("mpit-pmi").start(this::listen);
        watchExit();
    }

    @Override
    void store(String key, byte[] value) {
        List<String> parts = PmiValues.split(value);
        for (int i = 0; i < parts.size(); i++) {
            PmiMessage request = keyed("put", PmiValues.key(rank(), key, i)).with("value", parts.get(i));
            PmiMessage result = ask(request, "put_result");
            if (!result.succeeded()) throw new JobException("the launcher refused " + key + ": " + result.phrase());
        }
    }

    @Override
    void barrier() {
        PmiMessage result = ask(PmiMessage.of("barrier_in"), "barrier_out");
        if (!result.succeeded()) throw new JobException("the ranks cannot all meet: " + result.phrase());
    }

    @Override
    byte @Nullable [] fetch(int owner, String key) {
        try {
            List<String> parts = new ArrayList<>();
            do {
                PmiMessage result = ask(keyed("get", PmiValues.key(owner, key, parts.size())), "get_result");
                if (!result.succeeded()) return null;
                parts.add(result.text("value"));
            } while (PmiValues.continues(parts.getLast()));
            return PmiValues.join(parts);
        } catch (PmiException e) {
            throw broken(e);
        }
    }

    @Override
    public void onRankEnded(RankEndListener listener) {
        ends.subscribe(rank(), listener);
    }

    @Override
    public void reportLoss(int lost) {
        if (underMpitRun && !isClosed()) tell(PmiMessage.of("mpit_lost").with("rank", lost));
    }

    @Override
    void desert() {
        if (underMpitRun) {
            tell(PmiMessage.of("mpit_leaving"));
        } else {
            super.desert();
        }
    }

    @Override
    void requestAbort(int status) {
        tell(PmiMessage.of("abort").with("exitcode", status));
    }

    @Override
    void leave() {
        ask(PmiMessage.of("finalize"), "finalize_ack");
        try {
            link.close();
        } catch (IOException e) {
            throw broken(e);
        }
    }

    private PmiMessage keyed(String command, String key) {
        return PmiMessage.of(command).with("kvsname", store).with("key", key);
    }

    private PmiMessage ask(PmiMessage request, String expected) {
        turn.lock();
        try {
            link.send(request);
            PmiMessage answer = takeReply();
            if (!answer.is(expected)) throw new PmiException("it answered " + request.command() + " with " + answer);
            return answer;
        } catch (IOException e) {
            throw broken(e);
        } finally {
            turn.unlock();
        }
    }

    private void tell(PmiMessage notice) {
        try {
            link.send(notice);
        } catch (IOException gone) {
            // The listener deals with a launcher that is gone.
        }
    }

    /** Stops at the last reply: the JVM's exit would wait 300 ms for a thread that is still reading. */
    private void listen() {
        try {
            PmiMessage message;
            do {
                message = link.receive();
                if (message.is("mpit_ended")) {
                    ends.add(message.number("rank"), message.number("orderly") == 1, message.phrase());
                } else {
                    deliver(message, null);
                }
            } while (!message.is("finalize_ack"));
        } catch (IOException e) {
            launcherGone();
            deliver(null, e);
        }
    }

    private void deliver(@Nullable PmiMessage message, @Nullable IOException end) {
        mailbox.lock();
        try {
            if (message != null) reply = message;
            failure = end;
            delivered.signal();
        } finally {
            mailbox.unlock();
        }
    }

    private PmiMessage takeReply() throws IOException {
        mailbox.lock();
        try {
            while (reply == null) {
                if (failure != null) throw failure;
                delivered.awaitUninterruptibly();
            }
            PmiMessage taken = reply;
            reply = null;
            return taken;
        } finally {
            mailbox.unlock();
        }
    }

    private JobException broken(IOException cause) {
        return new JobException("rank " + rank() + " cannot talk to its launcher: " + cause.getMessage(), cause);
    }
}
