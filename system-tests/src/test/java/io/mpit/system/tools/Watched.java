package io.mpit.system.tools;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.mpit.Binding;
import io.mpit.Event;
import io.mpit.EventRing;
import io.mpit.Mpit;
import io.mpit.MpitException;
import io.mpit.MpitObject;
import io.mpit.PvarHandle;
import io.mpit.Session;
import io.mpit.Snapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** Two ranks that watch their own traffic, with no launch option. The argument is a folder for signals. */
public final class Watched {
    private static final Intracomm WORLD = MPI.COMM_WORLD;
    private static final byte[] DATA = new byte[4096];

    private interface Blocking {
        void run() throws MPIException;
    }

    private final Mpit mpit;
    private final Session session;
    private final Path signals;
    private final int rank;

    private Watched(Mpit mpit, Path signals) throws MPIException {
        this.mpit = mpit;
        this.session = mpit.newSession();
        this.signals = signals;
        this.rank = WORLD.getRank();
    }

    public static void main(String[] arguments) throws MPIException {
        MPI.Init(arguments);
        try (Mpit mpit = Mpit.open()) {
            Watched watched = new Watched(mpit, Path.of(arguments[0]));
            watched.threeMessagesCountThree();
            watched.aRefusedCallLeavesMpiAlone();
            watched.everyStepOfAMessageIsAnEvent();
            watched.aSamplerWorksWhileAThreadIsBlocked();
        }
        MPI.Finalize();
        System.out.println("passed");
    }

    private PvarHandle started(String pvar) {
        PvarHandle handle = session.handle(mpit.pvar(pvar), WORLD);
        handle.start();
        return handle;
    }

    /** Rank 0 sends, and rank 1 receives. */
    private void pass(int messages, int bytes) throws MPIException {
        for (int i = 0; i < messages; i++) {
            if (rank == 0) WORLD.send(DATA, bytes, MPI.BYTE, 1, 0);
            else WORLD.recv(DATA, bytes, MPI.BYTE, 0, 0);
        }
    }

    /** In Open MPI this needed an option, and read-and-reset was a stub (open-mpi/ompi#8065, #14016). */
    private void threeMessagesCountThree() throws MPIException {
        String verb = rank == 0 ? "sent" : "received";
        PvarHandle messages = started("comm_messages_" + verb);
        pass(3, 10);
        assertThat(List.of(messages.readLong(), messages.readReset(), messages.readReset()))
                .containsExactly(3L, 3L, 0L);

        Snapshot totals = mpit.snapshot();
        MpitObject other = totals.objects(Binding.PEER).stream()
                .filter(peer -> peer.id() == 1 - rank)
                .findAny()
                .orElseThrow();
        assertThat(totals.readLong("comm_peer_messages_" + verb, other)).isEqualTo(3);
        assertThat(totals.readLong("comm_peer_bytes_" + verb, other)).isEqualTo(30);
    }

    /** The error handler is the default one, which would end the job. */
    private void aRefusedCallLeavesMpiAlone() throws MPIException {
        assertThatExceptionOfType(MpitException.class)
                .isThrownBy(() -> mpit.handle(mpit.cvar("comm_eager_limit")).write(-1));
        assertThatExceptionOfType(MpitException.class)
                .isThrownBy(() -> mpit.handle(mpit.cvar("comm_ring_size")).write(1));
        pass(1, 10);
    }

    /** An unexpected message calls back once (open-mpi/ompi#14019). */
    private void everyStepOfAMessageIsAnEvent() throws MPIException {
        List<Long> unexpectedTags = new ArrayList<>();
        mpit.subscribe(mpit.event("comm_message_queued"), event -> unexpectedTags.add(event.get("tag")));
        EventRing ring = mpit.ring(mpit.events(), 1 << 16, EventRing.WhenFull.DROP);
        Intracomm comm = WORLD.dup();
        long id = comm.mpitObject().id();
        comm.barrier();
        if (rank == 0) {
            await(() -> Files.exists(signals.resolve("listening")));
            comm.send(DATA, 10, MPI.BYTE, 1, 7);
        } else {
            signal("listening");
            comm.probe(0, 7);
            comm.recv(DATA, 20, MPI.BYTE, MPI.ANY_SOURCE, 7);
        }
        comm.free();
        ring.stop();

        List<String> heard = new ArrayList<>();
        ring.drain(event -> {
            if (event.type().name().startsWith("comm_wait")) return;
            if (event.get("communicator") == id) heard.add(describe(event));
        });
        List<String> message = rank == 0
                ? List.of(
                        "call_entered operation=send",
                        "send_posted peer=1 tag=7 bytes=10 sequence=0",
                        "send_completed peer=1 tag=7 bytes=10 sequence=0 handshake=0",
                        "call_left operation=send")
                : List.of(
                        "call_entered operation=probe",
                        "message_arrived peer=0 tag=7 bytes=10 sequence=0",
                        "message_queued peer=0 tag=7 bytes=10 sequence=0",
                        "call_left operation=probe",
                        "call_entered operation=recv",
                        "receive_posted peer=-1 tag=7 bytes=20 request=5",
                        "message_matched peer=0 tag=7 bytes=10 sequence=0 request=5",
                        "receive_completed peer=0 tag=7 bytes=10 sequence=0 request=5",
                        "call_left operation=recv");
        assertThat(heard)
                .isEqualTo(Stream.of(
                                List.of(
                                        "communicator_made size=2 rank=" + rank,
                                        "call_entered operation=barrier",
                                        "collective_begun operation=barrier instance=0 root=-1 bytes=0",
                                        "collective_ended operation=barrier instance=0 root=-1 bytes=0",
                                        "call_left operation=barrier"),
                                message,
                                List.of("communicator_freed size=2 rank=" + rank))
                        .flatMap(List::stream)
                        .toList());
        assertThat(unexpectedTags).isEqualTo(rank == 0 ? List.of() : List.of(7L));
        assertThat(ring.dropped()).isZero();
    }

    private static String describe(Event event) {
        return event.type().name().replace("comm_", "")
                + event.type().fields().stream()
                        .filter(field -> !field.name().equals("communicator"))
                        .map(field -> " " + field.name() + "=" + field.format(event.get(field.name())))
                        .collect(joining());
    }

    private void aSamplerWorksWhileAThreadIsBlocked() throws MPIException {
        blockRankZero("collective", "waiting_in_collective", WORLD::barrier);
        blockRankZero("receiver", "waiting_for_receiver", () -> {
            if (rank == 0) WORLD.sSend(DATA, 1, MPI.BYTE, 1, 0);
            else pass(1, 1);
        });
        blockRankZero("space", "waiting_for_space", () -> pass(1000, DATA.length));
    }

    /** Rank 1 stays out of the library until a sampler on rank 0 has seen the wait being charged to its cause. */
    private void blockRankZero(String cause, String state, Blocking call) throws MPIException {
        if (rank == 1) {
            signal("outside " + cause);
            await(() -> Files.exists(signals.resolve(cause)));
            call.run();
            return;
        }
        await(() -> Files.exists(signals.resolve("outside " + cause)));
        PvarHandle all = session.handle(mpit.pvar("comm_wait_time"));
        PvarHandle part = session.handle(mpit.pvar("comm_wait_time_" + cause));
        session.startAll();
        EventRing waits = mpit.ring(
                List.of(mpit.event("comm_wait_begun"), mpit.event("comm_wait_ended")),
                1 << 16,
                EventRing.WhenFull.DROP);
        CompletableFuture<Void> sampler = CompletableFuture.runAsync(() -> {
            await(() -> part.readLong() > 0);
            PvarHandle peak = started("comm_posted_queue_peak");
            peak.write(5);
            peak.reset();
            peak.stop();
            assertThat(peak.readLong()).isZero();
        });
        CompletableFuture<Void> released = sampler.whenComplete((_, _) -> signal(cause));
        call.run();
        released.join();

        assertThat(part.readLong()).isEqualTo(all.readLong());
        List<String> heard = new ArrayList<>();
        waits.drain(event -> heard.add(describe(event)));
        assertThat(heard).startsWith("wait_begun cause=" + state + " peer=1", "wait_ended cause=" + state + " peer=1");
    }

    private void signal(String name) {
        try {
            Files.createFile(signals.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) LockSupport.parkNanos(1_000_000);
    }
}
