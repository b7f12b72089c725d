package io.mpit.transport;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.mpit.Mpit;
import io.mpit.PvarHandle;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Links over shared memory, between transports in one JVM. */
class RingLinkTest {
    private final Mpit mpit = Mpit.open();
    private final List<Transport> opened = new ArrayList<>();
    private final Queue<byte[]> frames = new ArrayDeque<>();
    private final List<String> news = new ArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        opened.forEach(Transport::close);
        mpit.close();
    }

    @Test
    void framesArriveInOrderEvenWhenOldDataLooksLikeHeaders() throws IOException {
        Transport reader = open("reader");
        Link link = open("writer").connect(reader.address());
        Random random = new Random(2);
        Queue<byte[]> sent = new ArrayDeque<>();
        long position = 0;
        for (int i = 0; i < 20_000; i++) {
            int size = random.nextInt(random.nextInt(10) == 0 ? link.maxFrameBytes() + 1 : 130);
            int toEnd = Ring.MIN_CAPACITY - (int) (position % Ring.MIN_CAPACITY);
            if (Ring.footprint(size) > toEnd) position += toEnd;
            byte[] frame = forgeHeaders(position, size, random);
            position += Ring.footprint(size);
            while (!link.send(MemorySegment.ofArray(frame))) reader.await(0);
            sent.add(frame);
            if (random.nextInt(3) == 0) reader.progress();
            while (!frames.isEmpty()) assertThat(frames.remove()).isEqualTo(sent.poll());
        }
    }

    @Test
    void whatAPeerSentBeforeItClosedComesBeforeTheNews() throws IOException {
        Transport reader = open("reader");
        Transport writer = open("writer");
        writer.connect(reader.address()).send(MemorySegment.ofArray(new byte[] {5}));
        writer.close();
        while (news.size() < 3) reader.await(1_000);
        assertThat(news).containsExactly("connected writer", "frame", "closed writer");
        assertThat(folder.toFile().list()).containsExactly("reader" + RingCarrier.SOCKET_SUFFIX);
    }

    @Test
    void aNameThatIsUsedAgainLeavesTheUnreadRingAlone() throws IOException {
        Transport reader = open("reader");
        for (int life = 0; life < 2; life++) {
            try (Transport writer = open("writer")) {
                writer.connect(reader.address()).send(MemorySegment.ofArray(new byte[1]));
            }
        }

        assertThat(folder.toFile().list())
                .filteredOn(name -> name.endsWith(RingFile.SUFFIX))
                .hasSize(2);
    }

    @Test
    void peersThatConnectAtOnceShareOneLink() throws IOException {
        Transport left = open("left");
        Transport right = open("right");
        left.connect(right.address()).send(MemorySegment.ofArray(new byte[1]));
        right.connect(left.address()).send(MemorySegment.ofArray(new byte[1]));
        while (frames.size() < 2) {
            left.await(1);
            right.await(1);
        }
        assertThat(news).containsExactly("frame", "frame");
    }

    @Test
    void aSleeperIsRungOnce() throws IOException {
        PvarHandle doorbells = watch("transport_doorbells");
        Transport reader = open("reader");
        Link link = open("writer").connect(reader.address());
        link.send(MemorySegment.ofArray(new byte[1]));
        while (frames.isEmpty()) reader.await(1_000);
        assertThat(reader.prepareToSleep()).isTrue();
        link.send(MemorySegment.ofArray(new byte[1]));
        link.send(MemorySegment.ofArray(new byte[1]));
        reader.finishSleep();
        assertThat(doorbells.readLong()).isOne();
    }

    @Test
    void aStrangerIsTurnedAwayAndCounted() throws IOException {
        PvarHandle refused = watch("transport_refused_connections");
        Transport reader = open("reader");
        Path socket = folder.resolve("reader" + RingCarrier.SOCKET_SUFFIX);
        try (SocketChannel stranger = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
            stranger.write(ByteBuffer.wrap(new byte[] {'G', 'E', 'T', ' '}));
            while (refused.readLong() == 0) reader.await(1_000);
        }
        assertThat(refused.readLong()).isOne();
        assertThat(news).isEmpty();
    }

    @Test
    void aRingGoesToTheTemporaryFolderIfItsOwnCannotHoldIt(@TempDir Path elsewhere) throws IOException {
        PvarHandle fallbacks = watch("transport_ring_fallbacks");
        Transport reader = open("reader");
        Link link = open("writer").connect(reader.address());
        link.watch();
        Files.move(folder, elsewhere.resolve("moved"));
        Files.createFile(folder);
        link.send(MemorySegment.ofArray(new byte[] {8}));
        while (frames.isEmpty()) reader.await(1_000);
        assertThat(frames.remove()).containsExactly(8);
        assertThat(fallbacks.readLong()).isOne();
    }

    @Test
    void badNamesAndAddressesAreRefused() throws IOException {
        assertThatIllegalArgumentException().isThrownBy(() -> new TransportOptions("../up"));
        Transport transport = open("one");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> transport.connect("nonsense"))
                .withMessageContaining("not a transport address");
    }

    /** Each line of the frame starts with the header that the reader will expect there on the next lap. */
    private static byte[] forgeHeaders(long position, int size, Random random) {
        byte[] frame = new byte[size];
        random.nextBytes(frame);
        ByteBuffer words = ByteBuffer.wrap(frame).order(ByteOrder.nativeOrder());
        for (int line = Ring.LINE; line <= size; line += Ring.LINE) {
            words.putLong(
                    line - Ring.HEADER_BYTES > size - Long.BYTES ? 0 : line - Ring.HEADER_BYTES,
                    Ring.header(position + line + Ring.MIN_CAPACITY, 1));
        }
        return frame;
    }

    private PvarHandle watch(String name) {
        PvarHandle handle = mpit.newSession().handle(mpit.pvar(name));
        handle.start();
        return handle;
    }

    private Transport open(String name) throws IOException {
        TransportOptions options = new TransportOptions(name)
                .folder(folder)
                .kinds(Set.of(TransportKind.SHARED_MEMORY))
                .ringBytes(Ring.MIN_CAPACITY);
        opened.add(Transport.open(options, new Receiver() {
            @Override
            public boolean onFrame(Link link, long address, int bytes) {
                frames.add(RawMemory.ALL.asSlice(address, bytes).toArray(JAVA_BYTE));
                return news.add("frame");
            }

            @Override
            public void onConnected(Link link) {
                news.add("connected " + link.peerName());
            }

            @Override
            public void onClosed(Link link, String cause) {
                news.add("closed " + link.peerName());
            }
        }));
        return opened.getLast();
    }
}
