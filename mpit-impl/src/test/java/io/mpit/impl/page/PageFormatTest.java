package io.mpit.impl.page;

import static io.mpit.ErrorCode.CANNOT_INIT;
import static io.mpit.ErrorCode.NOT_ACCESSIBLE;
import static io.mpit.impl.specimen.Checks.refused;
import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.Liveness;
import io.mpit.Mpit;
import io.mpit.MpitException;
import io.mpit.MpitObject;
import io.mpit.Pages;
import io.mpit.ProcessInfo;
import io.mpit.Pvar;
import io.mpit.Session;
import io.mpit.Snapshot;
import io.mpit.impl.specimen.Specimen;
import io.mpit.testing.Fuzzing;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageFormatTest {
    @TempDir
    Path folder;

    @Test
    void theStoredPageOpens() {
        try (Mpit mpit = Mpit.attach(Fixture.PATH)) {
            Snapshot totals = mpit.snapshot();
            MpitObject first = mpit.objects(Specimen.POOL).getFirst();
            MpitObject second = mpit.objects(Specimen.POOL).getLast();

            assertThat(mpit.process())
                    .extracting(ProcessInfo::job, ProcessInfo::rank, ProcessInfo::size)
                    .containsExactly("sample", 2, 4);
            assertThat(mpit.liveness()).isEqualTo(Liveness.DEAD);
            assertThat(Stream.of("pool_tasks", "pool_queue", "pool_queue_highwatermark", "late")
                            .map(totals::readLong))
                    .containsExactly(123L, 5L, 9L, 6L);
            assertThat(Stream.of("pool_tasks", "pool_state", "pool_share", "pool_worker_owner", "pool_latency")
                            .map(name -> totals.value(name, first).toString()))
                    .containsExactly("20", "running", "0.25", "5 -1", "count=1 sum=1000 p50=1024 p99=1024 max=1024");
            assertThat(mpit.handle(mpit.cvar("pool_limit"), second).readLong()).isEqualTo(65_536);
            assertThat(mpit.read(mpit.table("pool_jobs"), first).orElseThrow().get(1, "twice"))
                    .isEqualTo(24);
            assertThat(mpit.isActive(mpit.pvar("withdrawn"))).isFalse();
        }
    }

    @Test
    void aCutPageIsRefused() throws IOException {
        byte[] whole = Fixture.bytes();
        for (int length : new int[] {8, 9, 255, 256, 4096, 20_000, whole.length - 8, whole.length - 1}) {
            assertThat(refusalOf(Arrays.copyOf(whole, length))).contains("cut off");
        }
    }

    @Test
    void aPageThatIsCutWhileOpenIsRefused() throws IOException {
        Path page = Files.write(folder.resolve("page"), Fixture.bytes());
        try (Mpit mpit = Mpit.attach(page);
                FileChannel file = FileChannel.open(page, StandardOpenOption.WRITE)) {
            Pvar tasks = mpit.pvar("pool_tasks");
            Session session = mpit.newSession();
            file.truncate(0);
            List<ThrowingCallable> calls = List.of(
                    mpit::snapshot,
                    mpit::pvars,
                    mpit::process,
                    mpit::page,
                    () -> mpit.objects(Specimen.POOL),
                    () -> mpit.isActive(tasks),
                    () -> session.handle(tasks));
            calls.forEach(call -> assertThat(refused(NOT_ACCESSIBLE, call)).hasMessageContaining("cut off"));
        }
    }

    @Test
    void aNewerPageIsRefused() throws IOException {
        byte[] page = Fixture.bytes();
        page[Layout.VERSION * Long.BYTES]++;
        assertThat(refusalOf(page)).endsWith("has format version 2, and this mpit reads version 1: use a newer mpit");
    }

    @Test
    void whatIsNoPageIsRefused() throws IOException {
        assertThat(refusalOf(new byte[0])).endsWith("is not an mpit page");
        assertThat(refusalOf("text\n".repeat(100).getBytes(StandardCharsets.UTF_8)))
                .endsWith("is not an mpit page");
        assertThat(refused(CANNOT_INIT, () -> Mpit.attach(folder))).hasMessageContaining("not a regular file");
        assertThat(refused(CANNOT_INIT, () -> Mpit.attach(folder.resolve("none"))))
                .hasMessageContaining("no such file");
        assertThat(refused(CANNOT_INIT, () -> Mpit.attach(Integer.MAX_VALUE))).hasMessageContaining("no such process");
    }

    @Test
    void aListingGoesOnPastADamagedPage() throws IOException {
        Files.write(folder.resolve("good.mpit"), Fixture.bytes());
        byte[] wiped = Fixture.bytes();
        Arrays.fill(wiped, 256, wiped.length, (byte) 0);
        Files.write(folder.resolve("bad.mpit"), wiped);

        List<MpitException> unreadable = new ArrayList<>();
        assertThat(Pages.list(folder, unreadable::add)).hasSize(1);
        assertThat(unreadable).singleElement().asString().contains("bad.mpit is damaged");
    }

    private String refusalOf(byte[] bytes) throws IOException {
        Path page = Files.write(folder.resolve("page"), bytes);
        return refused(CANNOT_INIT, () -> Mpit.attach(page)).getMessage();
    }

    @Test
    void damageToAnyWordIsNoticedOrChangesNoDescription() {
        byte[] page = Fixture.usedBytes();
        List<Object> undamaged = PageFuzzTarget.readAll(page);
        Random random = new Random(1);
        int noticed = 0;
        for (int word = Layout.SIZE; word < page.length / Long.BYTES; word++) {
            int at = word * Long.BYTES + random.nextInt(Long.BYTES);
            // Not the lowest bit: an odd sequence is refused only after a wait.
            byte bit = (byte) (2 << random.nextInt(7));
            page[at] ^= bit;
            try {
                assertThat(PageFuzzTarget.readAll(page)).as("word %d", word).isEqualTo(undamaged);
            } catch (MpitException e) {
                assertThat(e).hasMessageStartingWith("the page is damaged: ");
                noticed++;
            }
            page[at] ^= bit;
        }
        assertThat(noticed).isGreaterThan(500);
    }

    @Test
    void noInputBreaksTheReader() throws IOException {
        Encoder declarations = new Encoder();
        PageFuzzTarget.readAll(Fixture.bytes()).stream()
                .takeWhile(said -> !(said instanceof ProcessInfo))
                .forEach(declarations::declaration);
        Fuzzing.run(PageFuzzTarget.class, folder, List.of(Fixture.usedBytes(), declarations.toBytes()));
    }

    @Test
    void oldPagesAreSweptAndOtherFilesAreNot() throws IOException {
        Instant died = Instant.ofEpochMilli(Pages.describe(Fixture.PATH).heartbeatMillis());
        for (String name : List.of("1-a.mpit", "1-a.sock", "2-b.new", "mine.mpit")) {
            Files.setLastModifiedTime(Files.write(folder.resolve(name), Fixture.bytes()), FileTime.from(died));
        }

        PageFiles.sweep(folder, died.plus(Duration.ofHours(1)));
        assertThat(folder.toFile().list()).containsOnly("1-a.mpit", "1-a.sock", "mine.mpit");
        PageFiles.sweep(folder, died.plus(Duration.ofHours(25)));
        assertThat(folder.toFile().list()).containsOnly("mine.mpit");
    }
}
