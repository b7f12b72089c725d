package io.mpit.transport;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** The memory that peers map, and the sharing out of copies. */
class SharedPoolTest {
    private static final int MIB = 1 << 20;

    @Test
    void droppedBlocksComeBackZeroedAndKeptOnesAreLeftAlone() {
        SharedPool pool = new SharedPool(300 * MIB);
        MemorySegment kept = pool.allocate(MIB).fill((byte) 7);
        for (int i = 0; i < 1_000; i++) {
            MemorySegment block = pool.allocate(MIB);
            assertThat(block.get(JAVA_BYTE, i)).isZero();
            block.asSlice(0, 1_000).fill((byte) 1);
        }
        assertThat(pool.refusals()).isZero();
        assertThat(kept.toArray(JAVA_BYTE)).containsOnly(7);
    }

    @Test
    void aPeerMapsABlockOnlyOfThePoolThatItWasToldOf() {
        SharedPool pool = new SharedPool(4 * MIB);
        MemorySegment block = pool.allocate(MIB).fill((byte) 3);
        long handle = pool.handleOf(block.address());
        PeerMemory peer = peerWith(pool.id());
        assertThat(RawMemory.getByte(peer.map(handle, MIB) + MIB - 1)).isEqualTo((byte) 3);
        assertThat(peer.map(handle, 5 * MIB)).isZero();
        assertThat(peerWith(pool.id() + 1).map(handle, MIB)).isZero();
        assertThat(peer.kernelCopies()).as("with a cookie that is not there").isFalse();
        assertThat(pool.allocate(4 * MIB)).isNull();
    }

    @Property(seed = "3", tries = 200)
    void eachChunkIsClaimedOnce(@ForAll @IntRange(min = 1, max = 40) int chunks, @ForAll List<Boolean> senderFirst) {
        ClaimBoard board = board();
        int stale = board.open(chunks);
        board.close(stale);
        int ticket = board.open(chunks);
        List<Integer> claimed = new ArrayList<>(List.of(0));
        for (boolean sender : senderFirst) claimed.add(sender ? board.claimBack(ticket, 0) : board.claimFront(ticket));
        claimed.add(board.claimBack(stale, 0));
        assertThat(claimed.getLast()).isEqualTo(ClaimBoard.NONE);
        for (int i = 0; i < chunks; i++) claimed.add(board.claimFront(ticket));
        assertThat(claimed.stream().filter(chunk -> chunk != ClaimBoard.NONE).sorted())
                .containsExactlyElementsOf(IntStream.range(0, chunks).boxed().toList());
    }

    private static PeerMemory peerWith(long poolId) {
        Address address = new Address("peer", "node", "", "");
        return new PeerMemory(new Greeting(address, ProcessHandle.current().pid(), 0, 1, poolId), board());
    }

    private static ClaimBoard board() {
        return new ClaimBoard(Arena.ofAuto().allocate(Ring.FRAMES, Ring.LINE));
    }
}
