package io.mpit.job;

import io.mpit.job.pmi.PmiDecoder;
import io.mpit.job.pmi.PmiException;
import io.mpit.job.pmi.PmiMessage;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.locks.ReentrantLock;

/** A rank's PMI-1 connection to its launcher. Any thread may send; one at a time receives. */
abstract class PmiLink {
    private final PmiDecoder decoder = new PmiDecoder();
    private final ByteBuffer incoming =
            ByteBuffer.allocateDirect(PmiDecoder.MAX_LINE_BYTES).flip();
    private final Queue<PmiMessage> earlyNotices = new ArrayDeque<>();
    private final ReentrantLock sending = new ReentrantLock();

    /** Waits for some bytes, and returns false at the end of the stream. The buffer is direct. */
    abstract boolean read(ByteBuffer into) throws IOException;

    /** Writes some of the bytes. */
    abstract void write(ByteBuffer from) throws IOException;

    abstract void close() throws IOException;

    final void send(PmiMessage message) throws IOException {
        ByteBuffer bytes = message.toBytes();
        sending.lock();
        try {
            while (bytes.hasRemaining()) write(bytes);
        } finally {
            sending.unlock();
        }
    }

    final PmiMessage receive() throws IOException {
        return earlyNotices.isEmpty() ? decode() : earlyNotices.remove();
    }

    /** Says which rank this is, to a launcher that did not make the connection itself. */
    final void introduce(int rank) {
        try {
            greet(PmiMessage.of("initack").with("pmiid", rank), "initack");
        } catch (IOException e) {
            throw cannotJoin(e);
        }
    }

    /** Agrees the version, and returns the name of the job's key-value store. */
    final String init() {
        try {
            greet(PmiMessage.of("init").with("pmi_version", 1).with("pmi_subversion", 1), "response_to_init");
            return greet(PmiMessage.of("get_my_kvsname"), "my_kvsname").text("kvsname");
        } catch (IOException e) {
            throw cannotJoin(e);
        }
    }

    static JobException cannotJoin(IOException cause) {
        return new JobException("cannot join the launcher's job: " + cause.getMessage(), cause);
    }

    private PmiMessage greet(PmiMessage request, String expected) throws IOException {
        send(request);
        PmiMessage reply = decode();
        while (reply.is("mpit_ended")) {
            earlyNotices.add(reply);
            reply = decode();
        }
        if (!reply.is(expected)) throw new PmiException("it answered " + request.command() + " with " + reply);
        if (!reply.succeeded()) throw new PmiException(reply.phrase());
        return reply;
    }

    private PmiMessage decode() throws IOException {
        while (true) {
            PmiMessage message = decoder.next(incoming);
            if (message != null) return message;
            boolean open = read(incoming.clear());
            incoming.flip();
            if (!open) throw new EOFException("the launcher has closed its connection");
        }
    }
}
