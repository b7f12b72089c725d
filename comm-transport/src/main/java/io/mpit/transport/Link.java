package io.mpit.transport;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** The way to one peer. Frames arrive whole, once and in order. Nothing is set up until the link is first used. */
public abstract class Link {
    /** What {@link #claim} returns when the frame does not fit now. */
    public static final long NO_ROOM = 0;

    /** The first bytes of a frame, by which a receiver can tell where the rest, its body, belongs. */
    public static final int HEAD_BYTES = 56;

    private final String peerName;
    private final int maxFrameBytes;
    private @Nullable Object attachment;

    Link(String peerName, int maxFrameBytes) {
        this.peerName = peerName;
        this.maxFrameBytes = maxFrameBytes;
    }

    /** The name that the peer opened its transport with. */
    public final String peerName() {
        return peerName;
    }

    public final int maxFrameBytes() {
        return maxFrameBytes;
    }

    /** Keeps the owner's state for this peer. */
    public final void attach(Object state) {
        attachment = state;
    }

    public final @Nullable Object attachment() {
        return attachment;
    }

    public abstract TransportKind kind();

    /** The size of the frames in which a message of this length travels fastest. It may be over the limit. */
    public int pipelineBytes(long messageBytes) {
        return maxFrameBytes;
    }

    /**
     * Reserves a frame of up to {@link #maxFrameBytes} to be filled in place. The next claim replaces one that was not
     * committed.
     *
     * @return its address in {@link RawMemory}, or {@link #NO_ROOM} if the link is full or closed
     */
    public abstract long claim(int bytes);

    /** Sends the frame just claimed, which has the given length. */
    public abstract void commit(int bytes);

    /**
     * Sends the frame just claimed, of which only the {@linkplain #HEAD_BYTES head} has been filled in. The body is
     * taken from where it lies, with no copy if the link can do that, and is not needed once this returns.
     */
    public void commit(long frame, long bodyAddress, int bodyBytes) {
        RawMemory.copy(bodyAddress, frame + HEAD_BYTES, bodyBytes);
        commit(HEAD_BYTES + bodyBytes);
    }

    /** Connects without sending, so that the peer's end is reported to the {@link Receiver}. */
    public abstract void watch();

    /** Ends the link. The peer still gets the frames committed so far; this side's receiver hears nothing more. */
    public abstract void close();

    /** Access to the peer's memory, if it is on this machine and has sent a frame. */
    public @Nullable PeerMemory peerMemory() {
        return null;
    }

    /** Where this side claims chunks of the copies that the peer has opened for it; null until a frame was sent. */
    public @Nullable ClaimBoard sendingClaims() {
        return null;
    }

    /** Sends a copy of {@code frame}; false if the link is full or closed. */
    public final boolean send(MemorySegment frame) {
        if (frame.byteSize() > maxFrameBytes) {
            throw new IllegalArgumentException(
                    "a frame of " + frame.byteSize() + " bytes is over this link's limit of " + maxFrameBytes);
        }
        int bytes = (int) frame.byteSize();
        long address = claim(bytes);
        if (address == NO_ROOM) return false;
        MemorySegment.copy(frame, 0, RawMemory.ALL, address, bytes);
        commit(bytes);
        return true;
    }

    /** Delivers what the departed peer left behind, just before the link is closed. */
    abstract void drain();
}
