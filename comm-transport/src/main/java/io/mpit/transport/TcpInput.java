package io.mpit.transport;

import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts the frames of a {@link TcpLink}'s connections back in order. Each connection is in order by itself, so a frame
 * that is early is parked where it lies, and its connection is not read until its turn comes. That bounds the memory.
 */
final class TcpInput {
    private static final String CLOSED = "it closed the connection";

    private final TcpLink link;
    private final Switchboard board;
    private final List<Lane> lanes = new ArrayList<>();
    private int nextNumber;
    private int turn;
    private boolean discarding;
    private boolean stopped;

    /** Whether the receiver ended the last poll early, so that whole frames may be waiting. */
    private boolean paused;

    private @Nullable String endCause;

    TcpInput(TcpLink link, Switchboard board) {
        this.link = link;
        this.board = board;
    }

    SelectionKey add(SocketChannel channel) throws IOException {
        lanes.add(new Lane(channel));
        return lanes.getLast().key;
    }

    /** Has the next poll read each connection, without asking the selector first. */
    void tryAll() {
        for (int i = 0; i < lanes.size(); i++) lanes.get(i).readable = true;
    }

    int connections() {
        return lanes.size();
    }

    boolean isPaused() {
        return paused;
    }

    /** Reads each connection at most once, and delivers what is in turn. Returns the amount of work done. */
    int poll() {
        int work = paused ? deliver() : 0;
        if (paused || stopped) return work;
        int reads = 0;
        for (int i = 0; i < lanes.size(); i++) reads += lanes.get(i).read();
        return reads == 0 ? work : work + reads + deliver();
    }

    void discardFromNowOn() {
        discarding = true;
        for (Lane lane : lanes) lane.setParked(false);
    }

    void stop() {
        stopped = true;
        paused = false;
    }

    private int deliver() {
        int frames = 0;
        paused = false;
        try {
            for (TcpReader reader; !discarding && !stopped && (reader = inTurn()) != null && reader.hasFrame(); ) {
                nextNumber++;
                frames++;
                if (!reader.deliver()) {
                    paused = !stopped && (lanes.size() > 1 || reader.hasPrefix() || endCause != null);
                    return frames;
                }
            }
            if (!stopped && !settle()) link.fail(endCause != null ? endCause : "it sent frames out of order");
        } catch (IOException e) {
            stop();
            link.fail(String.valueOf(e.getMessage()));
        }
        return frames;
    }

    private @Nullable TcpReader inTurn() {
        for (int tried = 0; tried < lanes.size(); tried++) {
            Lane lane = lanes.get(turn);
            if (lane.reader.hasPrefix() && lane.reader.number() == nextNumber) {
                lane.setParked(false);
                return lane.reader;
            }
            if (++turn == lanes.size()) turn = 0;
        }
        return null;
    }

    /** Parks the frames that are early. Returns false if no connection is left on which the next one could come. */
    private boolean settle() {
        boolean open = false;
        for (int i = 0; i < lanes.size(); i++) {
            Lane lane = lanes.get(i);
            lane.setParked(!discarding && lane.reader.hasPrefix() && lane.reader.number() != nextNumber);
            open |= !lane.parked && !lane.ended;
        }
        return open;
    }

    /** One connection. */
    private final class Lane implements Switchboard.Handler {
        private final TcpReader reader;
        private final SelectionKey key;
        private boolean readable;
        private boolean parked;
        private boolean ended;

        Lane(SocketChannel channel) throws IOException {
            reader = new TcpReader(channel, link, board.receiver());
            key = board.register(channel, SelectionKey.OP_READ, this);
        }

        @Override
        public void onReady(SelectionKey ready) {
            readable = true;
            link.onInput();
        }

        /** Returns 1 if there were bytes, or the connection has just ended. */
        int read() {
            if (!readable || parked || ended) return 0;
            readable = false;
            try {
                int bytes = discarding ? reader.discard() : reader.fill();
                if (bytes == 0) return 0;
                if (bytes < 0) end(CLOSED);
                else board.meters().tcpBytesReceived.add(bytes);
            } catch (IOException e) {
                end(TcpLink.lost(e));
            }
            return 1;
        }

        void setParked(boolean early) {
            if (parked == early) return;
            parked = early;
            if (early) board.meters().outOfSequence.increment();
            listen();
        }

        private void end(String cause) {
            ended = true;
            if (endCause == null) endCause = cause;
            listen();
            link.onBroken();
        }

        private void listen() {
            if (parked || ended) {
                key.interestOpsAnd(~SelectionKey.OP_READ);
            } else {
                key.interestOpsOr(SelectionKey.OP_READ);
                // A selection that is under way does not see the change.
                board.wakeUp();
            }
        }
    }
}
