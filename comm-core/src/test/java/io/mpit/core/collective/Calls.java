package io.mpit.core.collective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.mpit.core.Communicator;
import io.mpit.core.Request;
import io.mpit.core.StatusFactory;
import io.mpit.core.data.Datatype;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Short forms of what these tests do again and again. */
final class Calls {
    static final StatusFactory<Boolean> NO_STATUS = (_, _, _, _) -> true;

    private Calls() {}

    /** The value that each peer gives. */
    static int[] gathered(Communicator communicator, int own) {
        int[] all = new int[communicator.collectives().members.peers()];
        communicator
                .collectives()
                .allGather(new int[] {own}, 1, Datatype.INT, all, 1, Datatype.INT)
                .run();
        return all;
    }

    static void finish(Communicator communicator, Request request) {
        communicator.endpoint().completions().await(request);
        request.requireSuccess();
    }

    static void assertFails(ErrorClass expected, ThrowingCallable call) {
        assertThatExceptionOfType(CommException.class)
                .isThrownBy(call)
                .satisfies(e -> assertThat(e.errorClass()).as(e.getMessage()).isEqualTo(expected));
    }
}
