package io.mpit.core.collective;

import io.mpit.core.data.Payload;

/** One step of a {@link Schedule}. Steps are reused, so that planning makes no garbage. */
final class Step {
    static final int SEND = 0;
    static final int RECEIVE = 1;
    static final int AWAIT = 2;
    static final int COPY = 3;
    static final int REDUCE = 4;

    private static final Payload NO_DATA = new Payload();

    int action;
    long bytes;
    int peerWorldRank;

    /** What is sent or copied, or the left operand. */
    Payload source = NO_DATA;

    long sourceFrom;

    Payload rightOperand = NO_DATA;
    long rightOperandFrom;

    Payload target = NO_DATA;
    long targetFrom;
}
