package io.mpit.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A Unix socket beside a ring: handshake, doorbell and notice of death. A notice is a kind byte; all but the doorbell
 * go on with a 16-bit length and that many bytes.
 */
final class PeerSocket implements Switchboard.Handler {
    private static final byte DOORBELL = 1;
    private static final byte GREETING = 2;
    private static final byte RING = 3;
    private static final int PREFIX_BYTES = 1 + Short.BYTES;
    /** A path of PATH_MAX fits. */
    private static final int MAX_NOTICE_BYTES = 4200;

    private final RingCarrier carrier;
    private final Switchboard board;
    private final SocketChannel channel;
    private final ByteBuffer input = ByteBuffer.allocate(MAX_NOTICE_BYTES);
    private @Nullable RingLink link;
    private @Nullable Greeting greeting;

    private PeerSocket(RingCarrier carrier, Switchboard board, SocketChannel channel, @Nullable RingLink link) {
        this.carrier = carrier;
        this.board = board;
        this.channel = channel;
        this.link = link;
    }

    /** Does not wait for the peer: the kernel queues the connection and the greeting until it looks. */
    static PeerSocket connect(RingCarrier carrier, Switchboard board, RingLink link, Path path) throws IOException {
        SocketChannel channel = SocketChannel.open(StandardProtocolFamily.UNIX);
        PeerSocket socket = new PeerSocket(carrier, board, channel, link);
        try {
            channel.configureBlocking(false);
            if (!channel.connect(UnixDomainSocketAddress.of(path))) throw new IOException("its backlog is full");
            board.register(channel, SelectionKey.OP_READ, socket);
            socket.write(GREETING, carrier.greeting().encode());
            return socket;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    static void accept(RingCarrier carrier, Switchboard board, SocketChannel channel) throws IOException {
        PeerSocket socket = new PeerSocket(carrier, board, channel, null);
        channel.configureBlocking(false);
        socket.onReady(board.register(channel, SelectionKey.OP_READ, socket));
    }

    void announceRing(Path file) throws IOException {
        write(RING, file.toString().getBytes(UTF_8));
    }

    void ringDoorbell() {
        try {
            // A full socket holds enough doorbells already.
            channel.write(ByteBuffer.wrap(new byte[] {DOORBELL}));
        } catch (IOException peerHasGone) {
            // Reading reports that, after the notices that came before it.
        }
    }

    @Override
    public void onReady(SelectionKey key) {
        try {
            int read;
            while ((read = read()) > 0) {
                input.flip();
                while (takeNotice()) {
                    // Until a notice is incomplete.
                }
                input.compact();
            }
            if (read < 0) end(Switchboard.PEER_ENDED);
        } catch (IOException | IllegalArgumentException e) {
            if (link == null) board.meters().refusals.increment();
            end(String.valueOf(e.getMessage()));
        }
    }

    void close() {
        board.close(channel);
    }

    private int read() {
        try {
            return channel.read(input);
        } catch (IOException reset) {
            // A process that dies with doorbells unread resets the connection.
            return -1;
        }
    }

    private void end(String cause) {
        close();
        if (link != null) link.fail(cause);
    }

    private boolean takeNotice() throws IOException {
        if (!input.hasRemaining()) return false;
        byte kind = input.get(input.position());
        if (kind == DOORBELL && link != null) {
            input.get();
            return true;
        }
        if (kind != (link == null ? GREETING : RING)) throw new IOException("it broke the handshake");
        if (input.remaining() < PREFIX_BYTES) return false;
        int length = Short.toUnsignedInt(input.getShort(input.position() + 1));
        if (PREFIX_BYTES + length > MAX_NOTICE_BYTES) throw new IOException("it sent an overlong notice");
        if (input.remaining() < PREFIX_BYTES + length) return false;
        byte[] body = new byte[length];
        input.position(input.position() + PREFIX_BYTES).get(body);
        if (link == null) {
            greeting = Greeting.decode(body);
            link = carrier.greeted(greeting.address(), this);
        } else if (greeting != null) {
            link.readFrom(Path.of(new String(body, UTF_8)), greeting);
        } else {
            throw new IOException("it announced a ring on the wrong socket");
        }
        return true;
    }

    private void write(byte kind, byte[] body) throws IOException {
        ByteBuffer notice = ByteBuffer.allocate(PREFIX_BYTES + body.length);
        channel.write(notice.put(kind).putShort((short) body.length).put(body).flip());
        if (notice.hasRemaining()) throw new IOException("its socket is full");
    }
}
