package io.mpit.job;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.concurrent.locks.LockSupport;

/** The link to {@code mpit run}. The channel does not block, because an interrupt closes one that does. */
final class SocketLink extends PmiLink {
    private static final long RETRY_NANOS = 1_000_000;

    private final SocketChannel channel;
    private final Selector readable;

    SocketLink(UnixDomainSocketAddress address) {
        try {
            channel = SocketChannel.open(StandardProtocolFamily.UNIX);
            channel.configureBlocking(false);
            // The server's backlog holds every rank, so a Unix socket connects at once.
            channel.connect(address);
            readable = Selector.open();
            channel.register(readable, SelectionKey.OP_READ);
        } catch (IOException e) {
            throw new JobException("cannot reach mpit run at " + address + ": " + e.getMessage(), e);
        }
    }

    @Override
    boolean read(ByteBuffer into) throws IOException {
        int count = channel.read(into);
        while (count == 0) {
            readable.select();
            readable.selectedKeys().clear();
            count = channel.read(into);
        }
        return count > 0;
    }

    @Override
    void write(ByteBuffer from) throws IOException {
        if (channel.write(from) == 0) LockSupport.parkNanos(RETRY_NANOS);
    }

    @Override
    void close() throws IOException {
        readable.close();
        channel.close();
    }
}
