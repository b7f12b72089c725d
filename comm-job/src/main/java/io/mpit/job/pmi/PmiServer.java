package io.mpit.job.pmi;

import java.io.Closeable;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Queue;

/** Serves a {@link PmiService} on a Unix socket. It never blocks on a rank, which may be stopped. */
public final class PmiServer implements Closeable {
    /** The environment variable that gives a rank the path of the socket. */
    public static final String SOCKET_VARIABLE = "_MPIT_PMI";

    private static final int BACKLOG = 4096;

    private final PmiService service;
    private final Selector selector;
    private final ServerSocketChannel listening;
    private final ByteBuffer incoming = ByteBuffer.allocate(PmiDecoder.MAX_LINE_BYTES);

    /** Whoever can open the path can join, so it belongs in a private folder. */
    public PmiServer(Path socket, PmiService service) throws IOException {
        this.service = service;
        selector = Selector.open();
        listening = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        listening.bind(UnixDomainSocketAddress.of(socket), BACKLOG);
        listening.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
    }

    /** Serves what is ready, after waiting at most so long; with 0 it does not wait. */
    public void serve(long timeoutMillis) throws IOException {
        if (timeoutMillis == 0) {
            selector.selectNow();
        } else {
            selector.select(timeoutMillis);
        }
        for (SelectionKey key : selector.selectedKeys()) {
            if (key.attachment() instanceof Connection connection) {
                connection.serve();
            } else {
                accept();
            }
        }
        selector.selectedKeys().clear();
    }

    /** Makes {@link #serve} return. Any thread may call it. */
    public void wake() {
        selector.wakeup();
    }

    @Override
    public void close() throws IOException {
        for (SelectionKey key : selector.keys()) key.channel().close();
        selector.close();
    }

    private void accept() throws IOException {
        for (SocketChannel channel = listening.accept(); channel != null; channel = listening.accept()) {
            SelectionKey key = channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
            key.attach(new Connection(channel, key));
        }
    }

    private final class Connection {
        private final SocketChannel channel;
        private final SelectionKey key;
        private final PmiDecoder decoder = new PmiDecoder();
        private final Queue<ByteBuffer> outgoing = new ArrayDeque<>();
        private final PmiService.Client client = service.connect(this::send);

        Connection(SocketChannel channel, SelectionKey key) {
            this.channel = channel;
            this.key = key;
        }

        void serve() throws IOException {
            flush();
            if (!receive()) {
                channel.close();
                client.disconnected();
            }
        }

        /** Returns whether the connection is still of use. */
        private boolean receive() {
            try {
                if (channel.read(incoming.clear()) < 0) return false;
                incoming.flip();
                for (PmiMessage request = decoder.next(incoming); request != null; request = decoder.next(incoming)) {
                    client.receive(request);
                }
                return true;
            } catch (IOException brokenOrMisbehaving) {
                return false;
            }
        }

        private void send(PmiMessage reply) {
            if (!key.isValid()) return;
            outgoing.add(reply.toBytes());
            flush();
        }

        private void flush() {
            try {
                for (ByteBuffer next = outgoing.peek(); next != null; next = outgoing.peek()) {
                    channel.write(next);
                    if (next.hasRemaining()) break;
                    outgoing.remove();
                }
            } catch (IOException gone) {
                // Reading reports the end, after what the rank last said.
                outgoing.clear();
            }
            key.interestOps(SelectionKey.OP_READ | (outgoing.isEmpty() ? 0 : SelectionKey.OP_WRITE));
        }
    }
}
