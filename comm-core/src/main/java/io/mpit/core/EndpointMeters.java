package io.mpit.core;

import io.mpit.provider.Counter;
import io.mpit.provider.Distribution;
import io.mpit.provider.Gauge;
import io.mpit.provider.Level;
import io.mpit.provider.Metric;
import io.mpit.provider.Published;
import io.mpit.provider.SharedCounter;
import io.mpit.provider.TableWriter;
import io.mpit.provider.WriterLock;
import java.util.Map;

/** One endpoint's values of the {@link CoreVariables}. All but {@link #callTime} are written under its lock. */
final class EndpointMeters {
    final Distribution messageSize;
    final Distribution sendLatency;
    final Distribution receiveLatency;
    final Counter eagerMessages;
    final Counter rendezvousMessages;
    final Counter throttledMessages;
    final Counter sendStalls;
    final Counter pipelinedBytes;
    final SharedCounter callTime;
    final Counter sleeps;
    final Counter peersConnected;
    final Counter failedRanks;

    /** Numbers the program's receives for events. */
    long receivesPosted;

    private final Published published;
    private final Counter sharedCopyBytes;
    private final Counter kernelCopyBytes;
    private final Counter copyFallbacks;
    private final Level unexpectedBytes;
    private final Gauge unexpectedMemory;
    private final Counter waitTime;
    private final Counter waitForMessage;
    private final Counter waitForReceiver;
    private final Counter waitForSpace;
    private final Counter waitInCollective;

    EndpointMeters(WriterLock lock, int rank) {
        published = CoreVariables.ENDPOINT.publish(Integer.toString(rank), rank, lock, Map.of());
        messageSize = CoreVariables.MESSAGE_SIZE.of(published);
        sendLatency = CoreVariables.SEND_LATENCY.of(published);
        receiveLatency = CoreVariables.RECEIVE_LATENCY.of(published);
        eagerMessages = CoreVariables.EAGER_MESSAGES.of(published);
        rendezvousMessages = CoreVariables.RENDEZVOUS_MESSAGES.of(published);
        throttledMessages = CoreVariables.THROTTLED_MESSAGES.of(published);
        sendStalls = CoreVariables.SEND_STALLS.of(published);
        pipelinedBytes = CoreVariables.PIPELINED_BYTES.of(published);
        callTime = CoreVariables.CALL_TIME.of(published);
        sleeps = CoreVariables.SLEEPS.of(published);
        peersConnected = CoreVariables.PEERS_CONNECTED.of(published);
        failedRanks = CoreVariables.FAILED_RANKS.of(published);
        sharedCopyBytes = CoreVariables.SHARED_COPY_BYTES.of(published);
        kernelCopyBytes = CoreVariables.KERNEL_COPY_BYTES.of(published);
        copyFallbacks = CoreVariables.COPY_FALLBACKS.of(published);
        unexpectedBytes = CoreVariables.UNEXPECTED_BYTES.of(published);
        unexpectedMemory = CoreVariables.UNEXPECTED_MEMORY.of(published);
        waitTime = CoreVariables.WAIT_TIME.of(published);
        waitForMessage = CoreVariables.WAIT_TIME_MESSAGE.of(published);
        waitForReceiver = CoreVariables.WAIT_TIME_RECEIVER.of(published);
        waitForSpace = CoreVariables.WAIT_TIME_SPACE.of(published);
        waitInCollective = CoreVariables.WAIT_TIME_COLLECTIVE.of(published);
    }

    void countDirectCopy(boolean reached, boolean mapped, long bytes) {
        if (!reached) copyFallbacks.increment();
        else (mapped ? sharedCopyBytes : kernelCopyBytes).add(bytes);
    }

    void unexpectedBytesChanged(long change, long heldBytes) {
        unexpectedBytes.add(change);
        unexpectedMemory.set(heldBytes);
    }

    void addWait(ThreadState cause, long nanos) {
        waitTime.add(nanos);
        Counter part = switch (cause) {
            case WAITING_FOR_RECEIVER -> waitForReceiver;
            case WAITING_FOR_SPACE -> waitForSpace;
            case WAITING_IN_COLLECTIVE -> waitInCollective;
            default -> waitForMessage;
        };
        part.add(nanos);
    }

    void sendFinished(Send send) {
        sendLatency.record(System.nanoTime() - send.startedNanos);
        send.startedNanos = 0;
    }

    TableWriter table(Metric<TableWriter> table) {
        return table.of(published);
    }

    void close() {
        published.close();
    }
}
