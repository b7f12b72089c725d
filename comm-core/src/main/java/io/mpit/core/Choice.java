package io.mpit.core;

import java.util.Locale;

/**
 * One entry of a {@link ChoiceLog}: a call of the program's, and what it found where timing decided that.
 *
 * @param peer a rank in the communicator, or a collective's root
 * @param argument a tag, a number of requests, or what its kind says
 */
record Choice(Kind kind, long communicator, long peer, long argument, long outcome) {
    /** The order is part of the log's format. */
    enum Kind {
        SEND,
        RECEIVE,
        /** Its argument is the hash of the operation's name. */
        COLLECTIVE,
        PROBE,
        IPROBE,
        TEST,
        TEST_ALL,
        WAIT_ANY,
        TEST_ANY,
        WAIT_SOME,
        TEST_SOME,
        /** One of the requests that the call before it completed. */
        INDEX,
        CANCEL,
        FINALIZE,
        /** What a receive got, logged when it did. Its argument is the number of receives posted since. */
        MATCH,
        /** The log stops here, since it cannot order the calls of several threads. */
        SECOND_THREAD
    }

    static Choice of(Kind kind, long argument, long outcome) {
        return new Choice(kind, 0, 0, argument, outcome);
    }

    static long codeOf(Operation collective) {
        return collective.name().hashCode();
    }

    boolean isSameCall(Choice other) {
        return kind == other.kind
                && communicator == other.communicator
                && peer == other.peer
                && argument == other.argument;
    }

    /** Whether such a call can have this outcome. */
    boolean isPossible() {
        return switch (kind) {
            case PROBE -> outcome >= 0;
            case WAIT_ANY, INDEX -> outcome >= 0 && outcome < argument;
            case TEST_ANY -> outcome >= Completions.NOT_READY && outcome < argument;
            case WAIT_SOME, TEST_SOME -> outcome >= 0 && outcome <= argument;
            default -> outcome >= Choices.NOTHING;
        };
    }

    /** The call in words, without its communicator. */
    String describe() {
        return switch (kind) {
            case SEND -> "a send to " + envelope();
            case RECEIVE -> "a receive from " + envelope();
            case PROBE -> "a probe for a message from " + envelope();
            case IPROBE -> "a non-blocking probe for a message from " + envelope();
            case COLLECTIVE -> collective() + (peer < 0 ? "" : " with root " + peer);
            case TEST -> "a test";
            case TEST_ALL -> "a test of all of " + requests();
            case WAIT_ANY -> "a wait for any of " + requests();
            case TEST_ANY -> "a test of any of " + requests();
            case WAIT_SOME -> "a wait for some of " + requests();
            case TEST_SOME -> "a test of some of " + requests();
            case CANCEL -> "a cancel";
            case FINALIZE -> "Finalize";
            case INDEX, MATCH, SECOND_THREAD -> "no call";
        };
    }

    private String envelope() {
        return (peer == Communicator.ANY_SOURCE ? "any rank" : "rank " + peer)
                + (argument == Communicator.ANY_TAG ? " with any tag" : " with tag " + argument);
    }

    private String requests() {
        return argument == 1 ? "1 request" : argument + " requests";
    }

    private String collective() {
        for (Operation operation : Operation.values()) {
            if (codeOf(operation) == argument) {
                return "the collective " + operation.name().toLowerCase(Locale.ROOT);
            }
        }
        return "another collective";
    }
}
