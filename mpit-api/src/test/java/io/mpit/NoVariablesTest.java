package io.mpit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mpit.provider.Kind;
import io.mpit.provider.Published;
import io.mpit.provider.Setting;
import io.mpit.provider.Topic;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** This module's tests run without {@code mpit-impl}. */
class NoVariablesTest {
    private static final Topic TOPIC = Topic.of("alone", "");
    private static final Kind KIND = Kind.of("thing");

    @Test
    void providersRunAndToolsSeeNothing() {
        Setting<Long> limit = TOPIC.cvar("limit", "").per(KIND).size(64);
        try (Published thing = KIND.publish("thing");
                Mpit mpit = Mpit.open();
                Session session = mpit.newSession();
                var _ = Mpit.region("phase")) {
            TOPIC.pvar("count", "").per(KIND).counter().of(thing).increment();
            TOPIC.pvar("level", "").per(KIND).level().of(thing).set(5);
            TOPIC.pvar("spread", "").per(KIND).histogram().of(thing).record(1000);
            limit.of(thing).set(128L);
            session.startAll();

            assertThat(List.of(limit.get(), limit.of(thing).get())).containsExactly(64L, 128L);
            assertThat(List.of(
                            mpit.pvars(),
                            mpit.cvars(),
                            mpit.events(),
                            mpit.categories(),
                            mpit.sources(),
                            mpit.snapshot().pvars(),
                            mpit.objects(KIND.binding())))
                    .allMatch(List::isEmpty);
            assertCode(ErrorCode.INVALID_NAME, () -> mpit.pvar("count"));
            assertCode(ErrorCode.INVALID_INDEX, () -> mpit.handle(limit.cvar()));
            assertCode(ErrorCode.NOT_SUPPORTED, () -> Mpit.attach(1));
        }
    }

    @Test
    void theLifeCycleIsTheSame() {
        Mpit outer = Mpit.open();
        Session session = outer.newSession();
        Mpit.open().close();
        session.stopAll();
        outer.close();
        assertCode(ErrorCode.NOT_INITIALIZED, outer::pvars);
        assertCode(ErrorCode.NOT_INITIALIZED, outer::close);
        assertCode(ErrorCode.NOT_INITIALIZED, session::stopAll);
        try (var _ = Mpit.open()) {
            assertCode(ErrorCode.INVALID_SESSION, session::stopAll);
        }
    }

    private static void assertCode(ErrorCode code, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        MpitException.class,
                        refusal -> assertThat(refusal.code()).isEqualTo(code));
    }
}
