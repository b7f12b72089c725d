package io.mpit.core;

import static io.mpit.core.data.Datatype.BYTE;
import static io.mpit.core.data.Datatype.LONG;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import io.mpit.provider.Setting;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Short forms of the calls that tests make most. */
final class Messages {
    /** The tag of the messages by which ranks tell each other that they have reached a point. */
    private static final int SIGNAL = 999_999;

    private Messages() {}

    static void send(Communicator comm, Object memory, int bytes, int to, int tag) {
        comm.send(memory, bytes, BYTE, to, tag, SendMode.STANDARD);
    }

    static Request startSend(Communicator comm, Object memory, int bytes, int to, int tag) {
        return comm.startSend(memory, bytes, BYTE, to, tag, SendMode.STANDARD);
    }

    static Status receive(Communicator comm, Object memory, int bytes, int from, int tag) {
        return comm.receive(memory, bytes, BYTE, from, tag, Status.FACTORY);
    }

    static void sendLong(Communicator comm, long value, int to, int tag) {
        comm.send(new long[] {value}, 1, LONG, to, tag, SendMode.STANDARD);
    }

    static long receiveLong(Communicator comm, int from, int tag) {
        long[] value = new long[1];
        comm.receive(value, 1, LONG, from, tag, Status.FACTORY);
        return value[0];
    }

    static void signal(Communicator comm, int to) {
        send(comm, new byte[0], 0, to, SIGNAL);
    }

    static void awaitSignal(Communicator comm, int from) {
        receive(comm, new byte[0], 0, from, SIGNAL);
    }

    static Status await(Communicator comm, Request... requests) {
        comm.endpoint().completions().awaitAll(requests, requests.length);
        for (Request request : requests) request.requireSuccess();
        return requests[0].status(Status.FACTORY);
    }

    /** Runs jobs over several TCP links, whose writes are held back so that they overtake each other. */
    static void overUnevenLinks(Runnable jobs) {
        Runnable overTcp = () -> with(CoreSettings.TRANSPORTS, CoreSettings.Transports.TCP, jobs);
        with(TcpSettings.LINKS, 4L, () -> with(TcpSettings.DELAY_SEED, 7L, overTcp));
    }

    static void assertFails(ErrorClass kind, String words, ThrowingCallable call) {
        assertThatExceptionOfType(CommException.class)
                .isThrownBy(call)
                .withMessageContaining(words)
                .matches(e -> e.errorClass() == kind, "is of class " + kind);
    }

    static <T> void with(Setting<T> setting, T value, Runnable action) {
        T before = setting.get();
        setting.set(value);
        try {
            action.run();
        } finally {
            setting.set(before);
        }
    }
}
