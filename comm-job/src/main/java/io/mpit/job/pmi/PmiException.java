package io.mpit.job.pmi;

import java.io.IOException;

/** The other side has broken the protocol. */
public final class PmiException extends IOException {
    private static final long serialVersionUID = 1;

    public PmiException(String message) {
        super(message);
    }
}
