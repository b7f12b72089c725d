package io.mpit.core;

/** A peer sent a frame that makes no sense. The link to it is ended. */
final class ProtocolException extends RuntimeException {
    private static final long serialVersionUID = 1;

    ProtocolException(String fault) {
        super(fault);
    }
}
