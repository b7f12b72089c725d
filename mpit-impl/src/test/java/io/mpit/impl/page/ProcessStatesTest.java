package io.mpit.impl.page;

import static io.mpit.ErrorCode.CANNOT_INIT;
import static io.mpit.ErrorCode.CVAR_SET_NEVER;
import static io.mpit.ErrorCode.NOT_ACCESSIBLE;
import static io.mpit.impl.specimen.Checks.eventually;
import static io.mpit.impl.specimen.Checks.refused;
import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.CvarHandle;
import io.mpit.Liveness;
import io.mpit.Mpit;
import io.mpit.MpitException;
import io.mpit.PageInfo;
import io.mpit.Pages;
import io.mpit.PvarHandle;
import io.mpit.impl.specimen.Checks;
import io.mpit.impl.specimen.SpecimenProcess;
import io.mpit.impl.specimen.Subject;
import io.mpit.impl.specimen.Way;
import io.mpit.testing.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reading a process that is stopped, killed or gone, and what a tool leaves behind. */
class ProcessStatesTest {
    @Test
    void aStoppedProcessIsReadButNotChanged() {
        try (SpecimenProcess process = new SpecimenProcess()) {
            long pool = process.subject.publish("pool");
            process.subject.add(pool, "pool_tasks", 7);
            process.running.signal("STOP");
            try (Mpit mpit = Mpit.attach(process.running.pid())) {
                assertThat(mpit.snapshot().readLong("pool_tasks")).isEqualTo(7);
                eventually(() -> assertThat(mpit.liveness()).isEqualTo(Liveness.STALE));
                PvarHandle tasks = mpit.newSession().handle(mpit.pvar("pool_tasks"), Checks.pool(mpit, pool));
                tasks.start();
                CvarHandle mode = mpit.handle(mpit.cvar("pool_mode"));
                refused(NOT_ACCESSIBLE, () -> mode.write("fast"));

                process.running.signal("CONT");
                eventually(() -> assertThat(mpit.liveness()).isEqualTo(Liveness.LIVE));
                process.subject.add(pool, "pool_tasks", 1);
                mpit.handle(mpit.cvar("pool_fair")).write(true);
                assertThat(tasks.readLong()).isEqualTo(1);
                assertThat(mode.readString()).as("the write that timed out").isEqualTo("idle");
            }
        }
    }

    @Test
    void aKilledProcessIsReadAfterwards() {
        try (SpecimenProcess process = new SpecimenProcess()) {
            long pool = process.subject.publish("pool");
            process.subject.add(pool, "pool_queue", 9);
            process.subject.add(pool, "pool_queue", -2);
            try (Mpit connected = Mpit.connect(process.url)) {
                process.running.close();
                refused(NOT_ACCESSIBLE, connected::snapshot);
            }
            refused(CANNOT_INIT, () -> Mpit.connect(process.url));

            try (Mpit mpit = Mpit.attach(process.running.pid())) {
                assertThat(mpit.liveness()).isEqualTo(Liveness.DEAD);
                assertThat(mpit.snapshot().readLong("pool_queue")).isEqualTo(7);
                assertThat(mpit.snapshot().readLong("pool_queue_highwatermark")).isEqualTo(9);
                refused(
                        CVAR_SET_NEVER,
                        () -> mpit.handle(mpit.cvar("pool_mode")).write("fast"));
                refused(NOT_ACCESSIBLE, mpit.newSession().handle(mpit.pvar("pool_queue_highwatermark"))::start);
            }
        }
    }

    @Test
    void aProcessRunsOnWithoutItsFileAndLeavesNothing(@TempDir Path folder) throws IOException {
        try (SpecimenProcess process = new SpecimenProcess();
                Mpit early = Mpit.attach(process.running.pid())) {
            Path page = early.page().orElseThrow().path();
            early.handle(early.cvar("pool_fair")).write(true);
            Pages.copy(page, folder.resolve("copy"));
            Files.delete(page);

            process.subject.add(0, "starts", 1);
            assertThat(early.snapshot().readLong("starts")).isEqualTo(2);
            assertThat(refused(CANNOT_INIT, () -> Mpit.attach(process.running.pid())))
                    .hasMessageContaining("its page file was deleted");
            process.running.closeInput();
            assertThat(process.running.await().succeeded().err()).isEmpty();
            assertThat(PageFolder.sibling(page, PageFolder.SOCKET)).doesNotExist();
        }
        try (Mpit copy = Mpit.attach(folder.resolve("copy"))) {
            assertThat(copy.snapshot().readLong("starts")).isEqualTo(1);
        }
    }

    @Test
    void aToolThatDiesLeavesOnlyItsWrites() {
        Subject subject = Way.ATTACH.subject();
        try (Running tool = SpecimenProcess.java(Attacher.class, subject.pid()).start()) {
            tool.awaitLine("started");
            assertThat(subject.isMeasured("pool_time")).isTrue();
        }
        eventually(() -> assertThat(subject.isMeasured("pool_time")).isFalse());
        assertThat(subject.setting(0, "pool_mode")).isEqualTo("FAST");
        subject.reset();
    }

    @Test
    void readingOnesOwnFileKeepsItLocked() {
        try (Mpit self = Way.OPEN.open()) {
            Path page = self.page().orElseThrow().path();
            Mpit.attach(page).close();
            assertThat(Pages.list()).extracting(PageInfo::path).contains(page);
            String seen = SpecimenProcess.java(Attacher.class, self.process().pid())
                    .run()
                    .succeeded()
                    .out();
            assertThat(seen).startsWith("started").doesNotContain("DEAD");
        } finally {
            Way.OPEN.subject().reset();
        }
    }

    /** Changes the process that is named, and waits for the end of its input. */
    static final class Attacher {
        private Attacher() {}

        public static void main(String[] arguments) throws IOException {
            try (Mpit mpit = Mpit.attach(Long.parseLong(arguments[0]))) {
                mpit.newSession().handle(mpit.pvar("pool_time")).start();
                mpit.handle(mpit.cvar("pool_mode")).write("fast");
                System.out.println("started " + mpit.liveness());
                System.in.readAllBytes();
            } catch (MpitException e) {
                System.err.println(e.getMessage());
                System.exit(1);
            }
        }
    }
}
