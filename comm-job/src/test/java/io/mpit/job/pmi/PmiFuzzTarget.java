package io.mpit.job.pmi;

import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;

/**
 * Feeds bytes to a server of two ranks. Two commands are the fuzzer's own: {@code switch} goes on with the other
 * connection, and {@code exit} ends a rank's process.
 */
public final class PmiFuzzTarget implements PmiService.Listener {
    private static final int SIZE = 2;

    public static void fuzzerTestOneInput(byte[] input) {
        PmiService service = new PmiService("job", SIZE, new PmiFuzzTarget());
        List<PmiService.Client> clients =
                List.of(service.connect(PmiFuzzTarget::readBack), service.connect(PmiFuzzTarget::readBack));
        PmiDecoder decoder = new PmiDecoder();
        ByteBuffer bytes = ByteBuffer.wrap(input);
        int current = 0;
        try {
            for (PmiMessage message = decoder.next(bytes); message != null; message = decoder.next(bytes)) {
                switch (message.command()) {
                    case "switch" -> current = 1 - current;
                    case "exit" -> service.exited(current, "exited with status 1");
                    default -> clients.get(current).receive(message);
                }
            }
        } catch (PmiException refused) {
            clients.get(current).disconnected();
        }
    }

    /** Whatever was put, a reply is one line that reads back as it was written. */
    private static void readBack(PmiMessage reply) {
        ByteBuffer bytes = reply.toBytes();
        try {
            PmiMessage read = new PmiDecoder().next(bytes);
            if (bytes.hasRemaining() || !reply.toString().equals(String.valueOf(read))) throw new AssertionError(reply);
        } catch (PmiException e) {
            throw new AssertionError(reply.toString(), e);
        }
    }

    @Override
    public void joined(int rank) {
        Objects.checkIndex(rank, SIZE);
    }

    @Override
    public void finalized(int rank) {
        Objects.checkIndex(rank, SIZE);
    }

    @Override
    public void leaving(int rank) {
        Objects.checkIndex(rank, SIZE);
    }

    @Override
    public void missed(int rank) {
        Objects.checkIndex(rank, SIZE);
    }

    @Override
    public void aborted(int rank, int status) {
        Objects.checkIndex(rank, SIZE);
    }

    @Override
    public void neverArrived(BitSet ranks) {
        Objects.checkIndex(ranks.length() - 1, SIZE);
    }
}
