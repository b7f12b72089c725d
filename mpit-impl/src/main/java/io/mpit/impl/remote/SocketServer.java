package io.mpit.impl.remote;

import io.mpit.ErrorCode;
import io.mpit.MpitException;
import io.mpit.impl.page.PageFolder;
import io.mpit.impl.source.Source;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import jdk.net.ExtendedSocketOptions;

/**
 * Takes the calls of tools on this machine, on a socket beside the page. A frame is a length, a number that the reply
 * repeats, a time after which the call must not be carried out, and the request or the reply.
 */
public final class SocketServer implements AutoCloseable {
    static final int FRAME_HEADER = Integer.BYTES + 2 * Long.BYTES;

    private static final int LONGEST_REQUEST = 1 << 20;
    private static final int MOST_TOOLS = 256;

    private final ServerSocketChannel listener;
    private final Selector selector;
    private final Supplier<? extends Source> source;
    private final Set<SocketChannel> connections = ConcurrentHashMap.newKeySet();

    public SocketServer(Path socket, Supplier<? extends Source> source) throws IOException {
        this.source = source;
        this.listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        try {
            listener.configureBlocking(false);
            SocketAddresses.use(socket, address -> listener.bind(address, MOST_TOOLS));
            Files.setPosixFilePermissions(socket, PageFolder.privateFile().value());
            this.selector = Selector.open();
            listener.register(selector, SelectionKey.OP_ACCEPT);
        } catch (IOException e) {
            listener.close();
            throw e;
        }
    }

    static ByteBuffer frame(long number, long expiresMillis, byte[] body) {
        return ByteBuffer.allocate(FRAME_HEADER + body.length)
                .putInt(body.length)
                .putLong(number)
                .putLong(expiresMillis)
                .put(body)
                .flip();
    }

    /** Waits a while for tools, and lets them in. False once the server is closed. */
    public boolean admit(long millis) throws IOException {
        try {
            // A program that interrupts all threads must not turn the wait into a busy loop.
            boolean _ = Thread.interrupted();
            if (selector.select(millis) > 0) {
                selector.selectedKeys().clear();
                acceptWaiting();
            }
            return true;
        } catch (ClosedSelectorException e) {
            return false;
        }
    }

    private void acceptWaiting() throws IOException {
        for (SocketChannel tool = listener.accept(); tool != null; tool = listener.accept()) {
            SocketChannel connection = tool;
            if (connections.size() < MOST_TOOLS) {
                connections.add(connection);
                Thread.ofPlatform().daemon().name("mpit-tool").start(() -> serve(connection));
            } else {
                connection.close();
            }
        }
    }

    private void serve(SocketChannel connection) {
        try (connection;
                Guest guest = new Guest(source.get())) {
            // The socket's mode says the same, but only from just after it was bound.
            boolean trusted = PageFolder.isTrusted(
                    connection.getOption(ExtendedSocketOptions.SO_PEERCRED).user());
            DataInputStream in = new DataInputStream(Channels.newInputStream(connection));
            while (trusted) {
                ByteBuffer header = ByteBuffer.allocate(FRAME_HEADER);
                in.readFully(header.array());
                int length = header.getInt();
                if (length < 0 || length > LONGEST_REQUEST) {
                    break;
                }
                byte[] request = new byte[length];
                in.readFully(request);
                long number = header.getLong();
                byte[] reply = System.currentTimeMillis() > header.getLong()
                        ? Call.failure(
                                new MpitException(ErrorCode.NOT_ACCESSIBLE, "the process was too slow to answer"))
                        : guest.serve(request);
                connection.write(frame(number, 0, reply));
            }
        } catch (IOException e) {
            // The tool has gone, which is how every connection ends.
            return;
        } finally {
            connections.remove(connection);
        }
    }

    @Override
    public void close() throws IOException {
        // A thread that is blocked in a system call delays the JVM's exit.
        selector.close();
        listener.close();
        for (SocketChannel connection : connections) {
            connection.close();
        }
    }
}
