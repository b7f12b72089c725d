package io.mpit.transport;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.mpit.Mpit;
import io.mpit.PvarHandle;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Links over loopback, between transports in one JVM. */
class TcpLinkTest {
    private static final byte[] SECRET = "known to both sides".getBytes(US_ASCII);

    private final Mpit mpit = Mpit.open();
    private final List<Station> stations = new ArrayList<>();

    @AfterEach
    void close() {
        while (!stations.isEmpty()) close(stations.getLast());
        mpit.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5, 13})
    void framesArriveWholeAndInOrderWhicheverConnectionIsLate(int links) throws IOException {
        PvarHandle early = watch("comm_out_of_sequence");
        Station reader = open("reader", options());
        Station writer = open("writer", options().links(links).delaySeed(links));
        Random random = new Random(links);
        Queue<byte[]> sent = new ArrayDeque<>();
        for (int i = 0; i < 1_500; i++) {
            int most = i % 100 == 0 ? TcpLink.MAX_FRAME_BYTES : i % 10 == 0 ? 40_000 : 200;
            byte[] frame = new byte[i == 100 ? most : random.nextInt(most)];
            random.nextBytes(frame);
            serveUntil(() -> writer.send(reader.transport.address(), frame));
            sent.add(frame);
        }
        serveUntil(() -> reader.frames.size() >= sent.size());

        for (byte[] frame : reader.takeFrames()) {
            assertThat(Arrays.mismatch(frame, sent.remove())).isEqualTo(-1);
        }
        assertThat(reader.placedFrames()).isPositive();
        assertThat(early.readLong() > 0).isEqualTo(links > 1);
        assertThat(connections()).isEqualTo(2L * (links + 1));
    }

    @Test
    void peersThatCallEachOtherAtOnceShareOneLink() throws IOException {
        for (int round = 0; round < 30; round++) {
            Station left = open("left", options().links(1 + round % 3));
            Station right = open("right", options().links(1 + round % 3));
            left.send(right.transport.address(), new byte[] {1});
            LockSupport.parkNanos(round * 20_000L);
            right.send(left.transport.address(), new byte[] {2});
            serveUntil(() -> !left.frames.isEmpty() && !right.frames.isEmpty());

            assertThat(left.frames).containsExactly(new byte[] {2});
            assertThat(right.frames).containsExactly(new byte[] {1});
            assertThat(connections()).isEqualTo(2L * (2 + round % 3));
            close(left);
            close(right);
        }
    }

    @Test
    void aBurstSharesWritesAndLeavesWhileItsSenderIsAway() throws IOException {
        Station reader = open("reader", options());
        Station writer = open("writer", options());
        String address = reader.transport.address();
        writer.send(address, new byte[1]);
        serveOnlyUntil(reader, () -> reader.frames.size() == 1);

        PvarHandle writes = watch("transport_tcp_writes");
        PvarHandle timed = watch("transport_tcp_timed_flushes");
        int sent = 1;
        // A burst whose last frame happens to be written at once proves nothing, so it is repeated.
        while (timed.readLong() == 0 || writes.readLong() * 5 > sent) {
            for (int i = 0; i < 100; i++) {
                assertThat(writer.send(address, new byte[8])).isTrue();
            }
            int expected = sent += 100;
            serveOnlyUntil(reader, () -> reader.frames.size() == expected);
            assertThat(sent).isLessThan(200_000);
        }
    }

    @Test
    void withoutCoalescingEachFrameIsWrittenAtOnce() throws IOException {
        Station reader = open("reader", options());
        Station writer = open("writer", options().coalescing(Duration.ZERO));
        writer.send(reader.transport.address(), new byte[1]);
        serveUntil(() -> reader.frames.size() == 1);

        PvarHandle writes = watch("transport_tcp_writes");
        for (int i = 0; i < 100; i++) writer.send(reader.transport.address(), new byte[8]);
        assertThat(writes.readLong()).isEqualTo(100);
    }

    @Test
    void whatAPeerSentBeforeItClosedComesFirstAndItsNameCanBeUsedAgain() throws IOException {
        Station server = open("server", options());
        for (int visit = 1; visit <= 2; visit++) {
            Station client = open("client", options().links(3));
            for (int i = 0; i < 100; i++) client.send(server.transport.address(), new byte[1_001]);
            close(client);
            serveUntil(() -> server.news.size() == 2);

            assertThat(server.news)
                    .containsExactly("connected client", "closed client after 100 frames: it closed the connection");
            server.news.clear();
            server.frames.clear();
        }
        assertThat(connections()).isZero();
    }

    @Test
    void anAbsentPeerIsReportedWithItsSocket() throws IOException {
        Station caller = open("caller", options());
        // Its port stays its own, so that the call can reach nobody else, but it is not the peer that is meant.
        Station other = open("other", options());
        String tcp = Interfaces.describe(other.socket());

        caller.send(new Address("gone", "far", "", tcp).encode(), new byte[1]);
        serveUntil(() -> !caller.news.isEmpty());

        assertThat(caller.news).singleElement().asString().contains("closed gone", "cannot be reached at " + tcp);
        assertThat(other.news).isEmpty();
    }

    @Test
    void aWrongSecretIsTurnedAwayAndCounted() throws IOException {
        PvarHandle refused = watch("transport_refused_connections");
        Station server = open("server", options());
        Station client = open("client", new TcpOptions("known to one side only".getBytes(US_ASCII)));

        client.send(server.transport.address(), new byte[1]);
        serveUntil(() -> !client.news.isEmpty());

        assertThat(client.news).singleElement().asString().contains("does not share this side's secret");
        assertThat(refused.readLong()).isPositive();
        assertThat(server.news).isEmpty();
    }

    @Test
    void aSecretThatNeverComesEndsTheLink() throws IOException {
        CompletableFuture<byte[]> secret = new CompletableFuture<>();
        Station server = open("server", options());
        Station client = open("client", new TcpOptions(secret));

        client.send(server.transport.address(), new byte[1]);
        secret.completeExceptionally(new IOException("the vault is shut"));
        serveUntil(() -> !client.news.isEmpty());

        assertThat(client.news).singleElement().asString().contains("has no secret", "the vault is shut");
    }

    @Test
    void aHelloIsGoodForOneConnectionAndOneVersion() throws IOException {
        PvarHandle refused = watch("transport_refused_connections");
        Station server = open("server", options());
        byte[] recorded;
        try (Socket first = call(server)) {
            byte[] challenge = first.getInputStream().readNBytes(Handshake.CHALLENGE_BYTES);
            recorded = new Handshake(SECRET).hello("server", challenge, new Handshake.Hello("client", 1, 0, 2));
        }
        byte[] newer = Arrays.copyOf(recorded, 8);
        ByteBuffer.wrap(newer).order(ByteOrder.nativeOrder()).putInt(4, Address.PROTOCOL_VERSION + 1);

        for (byte[] hello : List.of(recorded, newer)) {
            try (Socket socket = call(server)) {
                socket.getOutputStream().write(hello);
                byte[] answer = socket.getInputStream().readAllBytes();
                assertThat(Arrays.copyOfRange(answer, Handshake.CHALLENGE_BYTES, answer.length))
                        .doesNotContain(Handshake.ACCEPTED);
            }
        }
        serveUntil(() -> refused.readLong() == 3);
        assertThat(server.news).isEmpty();
        assertThatIOException()
                .isThrownBy(() -> Handshake.checkOpening(newer, newer.length))
                .withMessageContaining("protocol version " + (Address.PROTOCOL_VERSION + 1));
    }

    @Test
    void aCrowdOfSilentStrangersKeepsNoPeerOut() throws IOException {
        PvarHandle refused = watch("transport_refused_connections");
        Station server = open("server", options());
        List<Socket> crowd = new ArrayList<>();
        try {
            while (crowd.size() <= Lobby.MOST_STRANGERS) crowd.add(call(server));
            open("client", options()).send(server.transport.address(), new byte[1]);
            serveUntil(() -> !server.frames.isEmpty());
            assertThat(refused.readLong()).isPositive();
        } finally {
            for (Socket stranger : crowd) stranger.close();
        }
    }

    @Test
    void aPeerThatIsNeverUsedIsNeverCalled() throws IOException {
        PvarHandle refused = watch("transport_refused_connections");
        Station server = open("server", options());
        Station client = open("client", options());
        String tcp = Interfaces.describe(server.socket());
        for (int i = 0; i < 10_000; i++) client.transport.connect(new Address("peer" + i, "far", "", tcp).encode());

        client.send(server.transport.address(), new byte[1]);
        serveUntil(() -> !server.frames.isEmpty());

        assertThat(connections()).isEqualTo(4);
        assertThat(refused.readLong()).isZero();
    }

    @Test
    void badOptionsNameTheirFault() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new TcpOptions(new byte[3]))
                .withMessageContaining("16");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> options().links(0))
                .withMessageContaining("1 to 32");
        assertThatIOException()
                .isThrownBy(() -> open("lost", options().interfaces("nosuch0")))
                .withMessageContainingAll("\"nosuch0\"", "127.0.0.1");
    }

    private static TcpOptions options() {
        return new TcpOptions(SECRET);
    }

    private static Socket call(Station station) throws IOException {
        return new Socket(station.socket().getAddress(), station.socket().getPort());
    }

    private Station open(String name, TcpOptions options) throws IOException {
        stations.add(new Station(name, options));
        return stations.getLast();
    }

    private void close(Station station) {
        stations.remove(station);
        serveUntil(CompletableFuture.runAsync(station::close, Thread.ofPlatform()::start)::isDone);
    }

    private void serveUntil(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            stations.forEach(Station::serve);
            pause();
        }
    }

    private static void serveOnlyUntil(Station station, BooleanSupplier condition) {
        for (station.serve(); !condition.getAsBoolean(); station.serve()) pause();
    }

    private static void pause() {
        if (Thread.interrupted()) throw new AssertionError("out of time");
        LockSupport.parkNanos(10_000);
    }

    private long connections() {
        return mpit.snapshot().readLong("transport_tcp_connections");
    }

    private PvarHandle watch(String name) {
        PvarHandle handle = mpit.newSession().handle(mpit.pvar(name));
        handle.start();
        return handle;
    }
}
