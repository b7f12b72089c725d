package io.mpit.transport;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.mpit.provider.WriterLock;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.ReentrantLock;

/** A transport that has only TCP, and keeps what it hears. Its methods take the owner's lock. */
final class Station implements Receiver, WriterLock {
    final LinkedBlockingQueue<byte[]> frames = new LinkedBlockingQueue<>();
    final List<String> news = new CopyOnWriteArrayList<>();
    final Transport transport;

    private final ReentrantLock lock = new ReentrantLock();
    private final MemorySegment place = Arena.ofAuto().allocate(TcpLink.MAX_FRAME_BYTES);
    private int placed;
    private boolean closed;

    Station(String name, TcpOptions tcp) throws IOException {
        TransportOptions options = new TransportOptions(name);
        transport =
                Transport.open(options.kinds(Set.of(TransportKind.TCP)).tcp(tcp).lock(this), this);
    }

    InetSocketAddress socket() {
        return Interfaces.decode(Address.decode(transport.address()).tcp()).getFirst();
    }

    /** How many frames' bodies were read straight into a place of this receiver's. */
    int placedFrames() {
        return placed;
    }

    boolean send(String address, byte[] frame) {
        lock();
        try {
            return transport.connect(address).send(MemorySegment.ofArray(frame));
        } finally {
            unlock();
        }
    }

    void serve() {
        lock();
        try {
            if (!closed && transport.progress() == 0) transport.checkSockets();
        } finally {
            unlock();
        }
    }

    /** It returns once its peers have been served. */
    void close() {
        lock();
        try {
            if (!closed) transport.close();
            closed = true;
        } finally {
            unlock();
        }
    }

    List<byte[]> takeFrames() {
        List<byte[]> taken = new ArrayList<>();
        frames.drainTo(taken);
        return taken;
    }

    @Override
    public boolean onFrame(Link link, long address, int bytes) {
        frames.add(RawMemory.ALL.asSlice(address, bytes).toArray(JAVA_BYTE));
        return bytes % 5 != 0;
    }

    @Override
    public long placeFor(Link link, long head, int frameBytes) {
        return frameBytes % 2 == 0 ? place.address() + Link.HEAD_BYTES : NO_PLACE;
    }

    @Override
    public boolean onPlaced(Link link, long head, int frameBytes) {
        placed++;
        RawMemory.copy(head, place.address(), Link.HEAD_BYTES);
        return onFrame(link, place.address(), frameBytes);
    }

    @Override
    public void onConnected(Link link) {
        news.add("connected " + link.peerName());
    }

    @Override
    public void onClosed(Link link, String cause) {
        news.add("closed " + link.peerName() + " after " + frames.size() + " frames: " + cause);
    }

    @Override
    public void lock() {
        lock.lock();
    }

    @Override
    public void unlock() {
        lock.unlock();
    }
}
