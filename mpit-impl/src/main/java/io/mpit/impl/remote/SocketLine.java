package io.mpit.impl.remote;

import static java.util.Objects.requireNonNull;

import io.mpit.ErrorCode;
import io.mpit.Liveness;
import io.mpit.MpitException;
import io.mpit.impl.page.MappedPage;
import io.mpit.impl.page.PageFolder;
import io.mpit.spi.Warnings;
import java.io.EOFException;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Calls a process through the socket beside its page; it connects on first use. A call that times out leaves the
 * connection open, so that the tool keeps what it holds, and carries its deadline, so that it is not carried out later.
 */
final class SocketLine implements Line {
    private static final long LIVE_MILLIS = 8000;
    private static final long STALE_MILLIS = 2000;
    private static final long TELL_MILLIS = 1000;

    /** How long after its deadline a call that began in time may take to answer. */
    private static final long GRACE_MILLIS = 500;

    private static final int LONGEST_REPLY = 64 << 20;

    private final MappedPage page;
    private final long pid;
    private final Deque<ByteBuffer> outgoing = new ArrayDeque<>();
    private ByteBuffer incoming = ByteBuffer.allocate(SocketServer.FRAME_HEADER);
    private @Nullable SocketChannel channel;
    private @Nullable Selector selector;
    private long calls;
    private long answered;
    private boolean ended;

    SocketLine(MappedPage page, long pid) {
        this.page = page;
        this.pid = pid;
    }

    @Override
    public synchronized byte[] exchange(byte[] request) {
        long patience = liveness() == Liveness.LIVE ? LIVE_MILLIS : STALE_MILLIS;
        return send(request, System.currentTimeMillis() + patience, patience + GRACE_MILLIS);
    }

    @Override
    public synchronized void tell(byte[] request) {
        try {
            send(request, Long.MAX_VALUE, liveness() == Liveness.LIVE && answered == calls ? TELL_MILLIS : 0);
        } catch (MpitException e) {
            // It is carried out if the process wakes, and does not matter if it has ended.
            return;
        }
    }

    private Liveness liveness() {
        Liveness liveness = ended ? Liveness.DEAD : page.liveness();
        if (liveness == Liveness.DEAD) {
            throw unreachable("has ended, or its page is a copy");
        }
        return liveness;
    }

    private MpitException unreachable(String why) {
        return new MpitException(ErrorCode.NOT_ACCESSIBLE, "process " + pid + " " + why);
    }

    private byte[] send(byte[] request, long expiresMillis, long waitMillis) {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(waitMillis);
        boolean interrupted = false;
        try {
            SocketChannel open = channel == null ? connect(deadline) : channel;
            Selector waiter = requireNonNull(selector);
            outgoing.add(SocketServer.frame(++calls, expiresMillis, request));
            while (true) {
                while (!outgoing.isEmpty()
                        && open.write(outgoing.element()) >= 0
                        && !outgoing.element().hasRemaining()) {
                    outgoing.remove();
                }
                byte[] reply = receive(open);
                if (reply != null) {
                    return reply;
                }
                long left = TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime());
                if (left <= 0) {
                    throw silent();
                }
                interrupted |= Thread.interrupted();
                open.register(waiter, SelectionKey.OP_READ | (outgoing.isEmpty() ? 0 : SelectionKey.OP_WRITE));
                waiter.select(key -> {}, left);
            }
        } catch (IOException e) {
            close();
            throw unreachable("has ended or closed the connection: " + PageFolder.reason(e));
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private MpitException silent() {
        return unreachable(
                "did not answer in time, so nothing was changed unless it had already begun; it may be stopped or in a long pause");
    }

    /** The reply to the latest call, if it has arrived. Replies to calls that timed out are skipped. */
    private byte @Nullable [] receive(SocketChannel open) throws IOException {
        while (true) {
            if (incoming.hasRemaining() && open.read(incoming) < 0) {
                throw new EOFException("end of file");
            }
            if (incoming.hasRemaining()) {
                return null;
            }
            int length = incoming.getInt(0);
            if (length < 0 || length > LONGEST_REPLY) {
                throw new IOException("its answer is too long");
            }
            if (incoming.capacity() < SocketServer.FRAME_HEADER + length) {
                incoming =
                        ByteBuffer.allocate(SocketServer.FRAME_HEADER + length).put(incoming.flip());
                continue;
            }
            ByteBuffer frame = incoming;
            incoming = ByteBuffer.allocate(SocketServer.FRAME_HEADER);
            answered = frame.getLong(Integer.BYTES);
            if (answered == calls) {
                byte[] reply = new byte[length];
                frame.get(SocketServer.FRAME_HEADER, reply);
                return reply;
            }
        }
    }

    /** A process binds its socket shortly after it makes its page, so a young one is given time. */
    private SocketChannel connect(long deadline) throws IOException {
        Path socket = PageFolder.sibling(page.path(), PageFolder.SOCKET);
        while (true) {
            SocketChannel opened = SocketChannel.open(StandardProtocolFamily.UNIX);
            try {
                opened.configureBlocking(false);
                SocketAddresses.use(socket, opened::connect);
                selector = Selector.open();
                channel = opened;
                return opened;
            } catch (IOException e) {
                opened.close();
                liveness();
                if (System.nanoTime() - deadline > 0) {
                    throw unreachable("cannot be reached through " + socket + ": " + PageFolder.reason(e));
                }
                LockSupport.parkNanos(10_000_000);
            }
        }
    }

    @Override
    public synchronized void close() {
        ended = true;
        try {
            if (channel != null && selector != null) {
                selector.close();
                channel.close();
            }
        } catch (IOException e) {
            Warnings.failed("closing a connection", e);
        }
    }
}
