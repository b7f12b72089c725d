package io.mpit.transport;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A link over one or more TCP connections, and one more that stays silent. The kernel probes only an idle connection,
 * and answers probes for a process that is stopped; so the silent one tells a cut from a pause, however full the others
 * are.
 */
final class TcpLink extends Link {
    /** Each frame is a write of its own that ends in a short packet, so long messages go in few. */
    static final int MAX_FRAME_BYTES = (1 << 20) + 128;

    /** For data that is copied into frames and out of them, which overlaps with the socket's work on other frames. */
    private static final int PIPELINED_FRAME_BYTES = 512 << 10;

    /** Bounds {@link #drain}, in case the peer is still sending. */
    private static final int MOST_DRAINING_POLLS = 1 << 12;

    private enum State {
        OPEN,
        /** The owner has closed it. It sends what is left and waits for the peer's end, so that no reset loses data. */
        LINGERING,
        RELEASED
    }

    private final TcpCarrier carrier;
    private final Switchboard board;
    private final List<InetSocketAddress> sockets;
    private final TcpOutput output;
    private final TcpInput input;
    private final List<SelectionKey> keys = new ArrayList<>();
    private List<SocketChannel> channels = List.of();
    private State state = State.OPEN;
    private boolean wanted;
    private boolean failed;

    /** The next link to a peer of this name, which waits until this one is released. */
    @Nullable
    TcpLink successor;

    // Whether the carrier has it in each of its lists.
    boolean listedAsReady;
    boolean listedAsUnsent;

    /** {@code sockets} is where the peer listens, or empty if it has called. */
    TcpLink(TcpCarrier carrier, Switchboard board, String peer, List<InetSocketAddress> sockets) {
        super(peer, MAX_FRAME_BYTES);
        this.carrier = carrier;
        this.board = board;
        this.sockets = sockets;
        output = new TcpOutput(carrier, this, board.meters());
        input = new TcpInput(this, board);
    }

    @Override
    public TransportKind kind() {
        return TransportKind.TCP;
    }

    @Override
    public int pipelineBytes(long messageBytes) {
        return PIPELINED_FRAME_BYTES;
    }

    @Override
    public long claim(int bytes) {
        if (!wanted) watch();
        return state == State.OPEN ? output.claim(bytes) : NO_ROOM;
    }

    @Override
    public void commit(int bytes) {
        output.commit(bytes);
    }

    @Override
    public void commit(long frame, long bodyAddress, int bodyBytes) {
        output.commit(frame, bodyAddress, bodyBytes);
    }

    @Override
    public void watch() {
        if (wanted || state != State.OPEN) return;
        wanted = true;
        call();
    }

    @Override
    public void close() {
        if (!board.forget(this)) return;
        state = State.LINGERING;
        input.discardFromNowOn();
        if (failed || (!isConnected() && !output.hasUnsent())) release();
        else output.finish();
    }

    @Override
    void drain() {
        for (int polls = 0; polls < MOST_DRAINING_POLLS && state == State.OPEN; polls++) {
            input.tryAll();
            if (input.poll() == 0) return;
        }
    }

    /** Has the peer called, if the owner has asked for that. */
    void call() {
        if (wanted && !isConnected()) carrier.call(this, sockets);
    }

    boolean isReleased() {
        return state == State.RELEASED;
    }

    boolean isConnected() {
        return !channels.isEmpty();
    }

    /** Takes over the connections of a finished handshake. The first is the silent one. */
    void connect(List<SocketChannel> connections) {
        channels = connections;
        board.meters().tcpConnections.add(channels.size());
        try {
            board.register(channels.getFirst(), SelectionKey.OP_READ, this::onSilenceBroken);
            for (SocketChannel channel : channels.subList(1, channels.size())) keys.add(input.add(channel));
            output.connect(channels.subList(1, channels.size()));
        } catch (IOException e) {
            fail(lost(e));
        }
    }

    TcpInput input() {
        return input;
    }

    TcpOutput output() {
        return output;
    }

    void onInput() {
        carrier.noteReady(this);
    }

    /** One connection has ended, or cannot be written. When this side stops sending, the peer ends the others too. */
    void onBroken() {
        output.shutDown();
    }

    /** Ends the link at the next look at the sockets. */
    void fail(String cause) {
        failed = true;
        output.shutDown();
        if (state == State.OPEN) board.end(this, cause);
        else release();
    }

    /** Asks to be woken, or no longer, when a socket that has left bytes unsent has room. */
    void wakeOnRoom(boolean wake) {
        for (int i = 0; i < keys.size() && state != State.RELEASED; i++) {
            if (wake && output.hasUnsent(i)) keys.get(i).interestOpsOr(SelectionKey.OP_WRITE);
            else keys.get(i).interestOpsAnd(~SelectionKey.OP_WRITE);
        }
    }

    /** Closes the connections at once. */
    void release() {
        if (state == State.RELEASED) return;
        state = State.RELEASED;
        output.shutDown();
        input.stop();
        for (SocketChannel channel : channels) board.close(channel);
        board.meters().tcpConnections.add(-channels.size());
        carrier.release(this);
    }

    static String lost(IOException cause) {
        return "the connection to it was lost (" + cause.getMessage() + ")";
    }

    private void onSilenceBroken(SelectionKey key) {
        try {
            int read = channels.getFirst().read(ByteBuffer.allocate(1));
            if (read == 0) return;
            // A peer that has ended may still have frames on their way, and its other connections end after those.
            if (read > 0) fail("it wrote on its silent connection");
        } catch (IOException e) {
            fail(lost(e));
        }
        key.cancel();
    }
}
