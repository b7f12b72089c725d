package io.mpit.system.mpi;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.Mpit;
import io.mpit.PvarHandle;
import io.mpit.Session;
import mpi.MPI;
import mpi.MPIException;

/** For a job that uses only TCP. The bounds leave room for headers, barriers and control frames. */
final class TcpChecks extends Checks {
    private static final int MESSAGES = 500;
    private static final int BYTES = 2_000;

    @Check
    void theTransportCountsWhatCollectivesMove() throws MPIException {
        try (Mpit mpit = Mpit.open();
                Session session = mpit.newSession()) {
            PvarHandle frames = session.handle(mpit.pvar("transport_tcp_frames_sent"));
            PvarHandle sent = session.handle(mpit.pvar("transport_tcp_bytes_sent"));
            PvarHandle received = session.handle(mpit.pvar("transport_tcp_bytes_received"));
            session.startAll();
            world.barrier();
            byte[] blocks = new byte[size * BYTES];
            for (int i = 0; i < MESSAGES; i++) world.allGather(blocks, BYTES, MPI.BYTE);
            world.barrier();

            long messages = MESSAGES * (size - 1L);
            assertThat(frames.readLong()).isBetween(messages, messages * 11 / 10);
            assertThat(sent.readLong()).isBetween(messages * BYTES, messages * BYTES * 11 / 10);
            assertThat(received.readLong()).isBetween(messages * BYTES, messages * BYTES * 11 / 10);
        }
    }
}
