package io.mpit.impl.remote;

import io.mpit.ErrorCode;
import io.mpit.MpitException;
import io.mpit.impl.page.Decoder;
import io.mpit.impl.page.Encoder;

/**
 * The calls of the protocol. A request is the protocol's version, the call's name and its arguments; a reply is a flag for
 * success and then the result, or an error's code, message and condition. The caller numbers its own leases.
 */
enum Call {
    CATALOG,
    PROCESS,
    ACTIVE,
    OBJECTS,
    SNAPSHOT,
    ROWS,
    OPEN_READING,
    OPEN_SETTING,
    LOAD,
    WRITE,
    ENABLE,
    PIN,
    MARK,
    RESTART,
    FEED,
    DRAIN,
    STOP,
    RELEASE,
    NANO_TIME,
    REGION_NAME;

    static final int VERSION = 1;

    Encoder request() {
        return new Encoder().number(VERSION).text(name());
    }

    /** The result in a reply; throws the error that it carries. */
    static Decoder result(byte[] reply) {
        Decoder in = new Decoder(reply);
        if (!in.flag()) {
            throw new MpitException(in.constant(ErrorCode.class), in.text(), in.text());
        }
        return in;
    }

    static byte[] failure(MpitException error) {
        return new Encoder()
                .flag(false)
                .text(error.code().name())
                .text(String.valueOf(error.getMessage()))
                .text(error.condition())
                .toBytes();
    }
}
