package io.mpit.transport;

import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.Channel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Collection;
import jdk.net.ExtendedSocketOptions;

/** What is done to sockets in more than one place. */
final class Sockets {
    private Sockets() {}

    /** Makes a TCP connection non-blocking and prompt, and has the kernel probe it when it is idle. */
    static void prepare(SocketChannel channel, Duration timeout) throws IOException {
        int seconds = (int) timeout.toSeconds();
        int idle = Math.max(1, seconds / 3);
        int interval = Math.max(1, seconds / 10);
        channel.configureBlocking(false);
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true)
                .setOption(StandardSocketOptions.SO_KEEPALIVE, true)
                .setOption(ExtendedSocketOptions.TCP_KEEPIDLE, idle)
                .setOption(ExtendedSocketOptions.TCP_KEEPINTERVAL, interval)
                .setOption(ExtendedSocketOptions.TCP_KEEPCOUNT, (seconds - idle) / interval);
    }

    /** Writes a message of a handshake, which is short enough to fit any socket that is in good order. */
    static void writeWhole(SocketChannel channel, byte[] message) throws IOException {
        if (channel.write(ByteBuffer.wrap(message)) < message.length) throw new IOException("its socket is full");
    }

    static void close(Channel channel) {
        try {
            channel.close();
        } catch (IOException alreadyBroken) {
            // The descriptor is released either way.
        }
    }

    static void close(Collection<? extends Channel> channels) {
        for (Channel channel : channels) close(channel);
    }
}
