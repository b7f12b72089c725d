package io.mpit.transport;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * A call to one peer, on the {@link Doorman}'s thread. It tries the peer's sockets in turn, with all the connections of
 * a link at once. A machine must answer in time, but its process need not: it may be stopped.
 */
final class Dial {
    /** A listener hangs up on a slow caller, and this process may have been stopped. */
    private static final int MOST_HANG_UPS = 5;

    private static final long RETRY_NANOS = 200_000_000;

    private final Doorman doorman;
    private final Handshake handshake;
    private final String peer;
    private final List<InetSocketAddress> sockets;
    private final long timeoutNanos;
    private final List<Line> lines = new ArrayList<>();
    private final StringJoiner faults = new StringJoiner("; ", "it cannot be reached at ", "");
    private int socket;
    private int hangUps;
    private int timesBusy;
    private int accepted;

    /** When the present attempt began, or else when the last one ended. */
    private long since;

    Dial(Doorman doorman, Handshake handshake, String peer, List<InetSocketAddress> sockets) {
        this.doorman = doorman;
        this.handshake = handshake;
        this.peer = peer;
        this.sockets = sockets;
        timeoutNanos = doorman.options().timeout().toNanos();
    }

    void start() {
        since = System.nanoTime();
        accepted = 0;
        long call = handshake.newCall();
        int count = doorman.options().links() + 1;
        try {
            for (int i = 0; i < count; i++) {
                lines.add(new Line(SocketChannel.open(), new Handshake.Hello(doorman.name(), call, i, count)));
                lines.getLast().connect();
            }
        } catch (IOException e) {
            giveUpSocket(String.valueOf(e.getMessage()));
        } catch (UnsupportedAddressTypeException e) {
            giveUpSocket("this JVM has no IPv6");
        }
    }

    void tick(long now) {
        if (lines.isEmpty()) {
            if (doorman.isConnected(peer)) {
                doorman.onCallEnded(peer, List.of(), "");
            } else if (now - since > RETRY_NANOS) {
                start();
            }
        } else if (now - since > timeoutNanos) {
            for (Line line : List.copyOf(lines)) line.requireAnswer();
        }
    }

    void hangUp() {
        Sockets.close(channels());
        lines.clear();
        since = System.nanoTime();
    }

    private List<SocketChannel> channels() {
        return lines.stream().map(line -> line.channel).toList();
    }

    private void onVerdict(byte verdict) {
        if (verdict != Handshake.ACCEPTED) {
            if (++timesBusy * RETRY_NANOS > timeoutNanos) giveUpSocket("it has a peer of this name already");
            else hangUp();
        } else if (++accepted == lines.size()) {
            doorman.onCallEnded(peer, channels(), "");
        }
    }

    private void giveUpSocket(String fault) {
        hangUp();
        faults.add(Interfaces.describe(sockets.get(socket)) + " (" + fault + ")");
        hangUps = 0;
        if (++socket < sockets.size()) start();
        else doorman.onCallEnded(peer, List.of(), faults.toString());
    }

    /** One connection of the call. */
    private final class Line implements Switchboard.Handler {
        private final SocketChannel channel;
        private final Handshake.Hello identity;
        private final ByteBuffer challenge = ByteBuffer.allocate(Handshake.CHALLENGE_BYTES);
        private final ByteBuffer verdict = ByteBuffer.allocate(Handshake.VERDICT_BYTES);
        private byte[] hello = {};

        Line(SocketChannel channel, Handshake.Hello identity) {
            this.channel = channel;
            this.identity = identity;
        }

        void connect() throws IOException {
            Sockets.prepare(channel, doorman.options().timeout());
            boolean done = channel.connect(sockets.get(socket));
            channel.register(doorman.selector(), done ? SelectionKey.OP_READ : SelectionKey.OP_CONNECT, this);
        }

        /** It looks once more, since this process may have been stopped while the answer came. */
        void requireAnswer() {
            if (!channel.isConnectionPending()) return;
            onReady(channel.keyFor(doorman.selector()));
            if (channel.isConnectionPending()) {
                giveUpSocket("no answer in " + doorman.options().timeout().toSeconds() + " s");
            }
        }

        @Override
        public void onReady(SelectionKey key) {
            try {
                if (channel.isConnectionPending()) {
                    if (channel.finishConnect()) key.interestOps(SelectionKey.OP_READ);
                } else if (challenge.hasRemaining()) {
                    answerChallenge();
                } else if (fill(verdict)) {
                    // What follows is frames, for the owner to read.
                    key.interestOps(0);
                    onVerdict(handshake.readVerdict(peer, challenge.array(), hello, verdict.array()));
                }
            } catch (EOFException e) {
                if (++hangUps < MOST_HANG_UPS) hangUp();
                else giveUpSocket(String.valueOf(e.getMessage()));
            } catch (IOException e) {
                giveUpSocket(String.valueOf(e.getMessage()));
            }
        }

        private void answerChallenge() throws IOException {
            boolean whole = fill(challenge);
            Handshake.checkOpening(challenge.array(), challenge.position());
            if (!whole) return;
            hello = handshake.hello(peer, challenge.array(), identity);
            try {
                Sockets.writeWhole(channel, hello);
            } catch (IOException reset) {
                // The next read reports it.
            }
        }

        private boolean fill(ByteBuffer message) throws EOFException {
            String fault = "it hung up during the handshake";
            try {
                if (channel.read(message) >= 0) return !message.hasRemaining();
            } catch (IOException e) {
                fault = String.valueOf(e.getMessage());
            }
            throw new EOFException(fault);
        }
    }
}
