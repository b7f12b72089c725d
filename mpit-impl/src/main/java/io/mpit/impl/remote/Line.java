package io.mpit.impl.remote;

import io.mpit.ErrorCode;
import io.mpit.MpitException;
import io.mpit.impl.page.Damage;
import io.mpit.impl.page.Decoder;
import io.mpit.impl.page.Encoder;
import java.util.function.Function;

/** A tool's connection to another process. */
interface Line extends AutoCloseable {
    /** Makes a call; fails with {@code NOT_ACCESSIBLE} if there is no answer in time. */
    byte[] exchange(byte[] request);

    /** Makes a call that does no harm if it is late or lost. It waits a little, and never fails. */
    void tell(byte[] request);

    default <T> T call(Encoder request, Function<Decoder, T> result) {
        try {
            return result.apply(Call.result(exchange(request.toBytes())));
        } catch (Damage e) {
            throw new MpitException(ErrorCode.NOT_ACCESSIBLE, "the process's answer is damaged: " + e.getMessage());
        }
    }

    default void call(Encoder request) {
        call(request, reply -> reply);
    }

    @Override
    void close();
}
