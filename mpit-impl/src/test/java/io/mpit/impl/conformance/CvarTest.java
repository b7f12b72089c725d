package io.mpit.impl.conformance;

import static io.mpit.ErrorCode.CVAR_SET_NEVER;
import static io.mpit.ErrorCode.CVAR_SET_NOT_NOW;
import static io.mpit.ErrorCode.INVALID;
import static io.mpit.impl.specimen.Checks.refused;
import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.CvarHandle;
import io.mpit.Scope;
import io.mpit.impl.specimen.Subject;
import io.mpit.impl.specimen.Way;
import io.mpit.provider.CvarBuilder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class CvarTest extends Conformance {
    @Test
    void everyHandleAndTheOwnerSeeAWrite() {
        CvarHandle reader = setting("pool_mode");
        setting("pool_mode").write("Very-Safe");

        assertThat(reader.readString()).isEqualTo("very_safe");
        assertThat(reader.readLong()).isEqualTo(2);
        assertThat(subject.setting(0, "pool_mode")).isEqualTo("VERY_SAFE");
    }

    @Test
    void eachTypeIsWrittenAndReadBack() {
        setting("pool_limit").write("64 KiB");
        setting("pool_patience").write("1.5s");
        setting("pool_fair").write(true);
        setting("pool_load").write(0.25);
        setting("pool_prefix").write(" größe=1\n");

        assertThat(setting("pool_limit").readLong()).isEqualTo(65_536);
        assertThat(subject.setting(0, "pool_patience")).isEqualTo("PT1.5S");
        assertThat(setting("pool_fair").readBoolean()).isTrue();
        assertThat(setting("pool_load").readDouble()).isEqualTo(0.25);
        assertThat(setting("pool_prefix").readString()).isEqualTo(" größe=1\n");
        refused(INVALID, setting("pool_prefix")::readLong);
    }

    @Test
    void aWriteStaysInItsProcess() {
        Subject other = (way == Way.OPEN ? Way.ATTACH : Way.OPEN).subject();
        String before = other.setting(0, "pool_patience");
        assertThat(mpit.cvar("pool_patience").scope()).isEqualTo(Scope.ALL_EQ);
        setting("pool_patience").write(Duration.parse(before).toNanos() + 1);

        assertThat(other.setting(0, "pool_patience"))
                .isEqualTo(before)
                .isNotEqualTo(subject.setting(0, "pool_patience"));
    }

    @Test
    void someWritesCanNeverSucceed() {
        String late = declareLate();
        subject.freeze(late);

        assertThat(refused(CVAR_SET_NEVER, () -> setting("pool_version").write(4)))
                .hasMessageContaining("constant");
        assertThat(refused(CVAR_SET_NEVER, () -> setting("pool_cores").write(4)))
                .hasMessageContaining("MPIT_POOL_CORES");
        assertThat(refused(CVAR_SET_NEVER, () -> setting(late).write(4, Duration.ofDays(1))))
                .hasMessageEndingWith("the pools have started");
        assertThat(setting("pool_cores").readLong()).isEqualTo(2);
    }

    @Test
    void aWriteThatMustWaitNamesItsCondition() {
        CvarHandle mode = setting("pool_mode");
        subject.setBusy(true);
        assertThat(refused(CVAR_SET_NOT_NOW, () -> mode.write("fast")).condition())
                .isEqualTo("no task is running");
        refused(CVAR_SET_NOT_NOW, () -> mode.write("no such mode"));

        CompletableFuture<Void> waiting = CompletableFuture.runAsync(() -> mode.write("fast", Duration.ofMinutes(1)));
        refused(CVAR_SET_NOT_NOW, () -> mode.write("fast", Duration.ofMillis(30)));
        assertThat(waiting).isNotDone();
        assertThat(mode.readString()).isEqualTo("idle");
        subject.setBusy(false);
        waiting.join();
        assertThat(mode.readString()).isEqualTo("fast");
    }

    @Test
    void anIllegalValueIsRefusedAndNotClamped() {
        CvarHandle limit = setting("pool_limit");
        assertThat(refused(INVALID, () -> limit.write(15)))
                .hasMessage("pool_limit must be from 16 to 1048576 bytes, not '15'");
        refused(INVALID, () -> limit.write("2m"));
        refused(INVALID, () -> limit.write(16.5));
        refused(INVALID, () -> setting("pool_mode").write(3));
        refused(INVALID, () -> setting("pool_load").write(Double.NaN));
        refused(INVALID, () -> setting("pool_prefix").write("x".repeat(CvarBuilder.LONGEST_TEXT + 1)));
        refused(INVALID, () -> setting("pool_prefix").write("x".repeat(5_000_000)));
        assertThat(limit.readLong()).isEqualTo(1024);
    }

    @Test
    void aBoundCvarIsWrittenForOneObjectOrForAll() {
        long second = subject.publish("second");
        mpit.handle(mpit.cvar("pool_limit"), object(second)).write(32);
        assertThat(limits(pool, second)).containsExactly(1024L, 32L);

        setting("pool_limit").write(64);
        assertThat(limits(pool, second, subject.publish("later"))).containsExactly(64L, 64L, 64L);
    }

    @Test
    void aWriteThatOneObjectRefusesReachesNone() {
        long small = subject.publish("small");
        assertThat(refused(INVALID, () -> setting("pool_limit").write(8192))).hasMessageContaining("small pool");
        assertThat(limits(pool, small, subject.publish("later"))).containsOnly(1024L);
    }

    private List<Long> limits(long... pools) {
        List<Long> limits = new ArrayList<>();
        for (long id : pools) {
            limits.add(mpit.handle(mpit.cvar("pool_limit"), object(id)).readLong());
            assertThat(subject.setting(id, "pool_limit"))
                    .isEqualTo(limits.getLast().toString());
        }
        return limits;
    }

    @Test
    void aFreedObjectKeepsItsLastValue() {
        CvarHandle limit = mpit.handle(mpit.cvar("pool_limit"), object(pool));
        limit.write(99);
        subject.retire(pool);
        subject.publish("next");

        assertThat(limit.readLong()).isEqualTo(99);
        refused(CVAR_SET_NEVER, () -> limit.write(100));
    }
}
