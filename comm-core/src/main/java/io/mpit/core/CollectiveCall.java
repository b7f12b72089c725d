package io.mpit.core;

/** One rank's part in a collective, as events and the wait record name it. */
final class CollectiveCall {
    long communicator;
    Operation operation = Operation.NONE;
    long instance;
    int root;
    long bytes;

    void begin(Communicator on, Operation kind, int rootRank, long ownBytes) {
        communicator = on.id();
        operation = kind;
        instance = on.nextCollective();
        root = rootRank;
        bytes = ownBytes;
        CoreEvents.COLLECTIVE_BEGUN.emit(communicator, operation.code(), instance, root, bytes);
    }

    void end() {
        CoreEvents.COLLECTIVE_ENDED.emit(communicator, operation.code(), instance, root, bytes);
    }
}
