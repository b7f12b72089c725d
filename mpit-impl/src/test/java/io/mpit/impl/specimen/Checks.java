package io.mpit.impl.specimen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.mpit.ErrorCode;
import io.mpit.Mpit;
import io.mpit.MpitException;
import io.mpit.MpitObject;
import java.time.Duration;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** Assertions that tests of the tool interface share. */
public final class Checks {
    private Checks() {}

    /** Asserts that a call is refused with a code and a message of one line, and returns the refusal. */
    public static MpitException refused(ErrorCode code, ThrowingCallable call) {
        MpitException refusal = catchThrowableOfType(MpitException.class, call);
        assertThat(refusal).as("a refusal with %s", code).isNotNull();
        assertThat(refusal.code()).as(refusal.getMessage()).isEqualTo(code);
        assertThat(refusal.getMessage()).isNotBlank().hasLineCount(1);
        return refusal;
    }

    /** Waits until assertions hold. */
    public static void eventually(ThrowingRunnable assertions) {
        Awaitility.await()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofMinutes(1))
                .untilAsserted(assertions);
    }

    public static MpitObject pool(Mpit mpit, long id) {
        return mpit.objects(Specimen.POOL).stream()
                .filter(object -> object.id() == id)
                .findAny()
                .orElseThrow();
    }
}
