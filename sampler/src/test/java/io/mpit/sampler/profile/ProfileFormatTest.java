package io.mpit.sampler.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.mpit.testing.Build;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfileFormatTest {
    private static final int HEADER_BYTES = 12;

    @TempDir
    Path folder;

    @Test
    void theFixtureOfFormat1IsStillRead() throws IOException {
        Path fixture = Build.root().resolve("sampler/src/test/resources/profile-format-1");
        if (Boolean.getBoolean("update")) new ProfileFolder(fixture).write(sample("run", 0, 2));

        assertThat(readAll(fixture)).containsExactly(sample("run", 0, 2));
    }

    @Test
    void aWrittenProfileReadsBackAndIsPrivate() throws IOException {
        new ProfileFolder(folder).write(sample("run", 1, 2));

        assertThat(readAll(folder)).containsExactly(sample("run", 1, 2));
        assertThat(folder.toFile().list()).containsExactly("rank-1.profile");
        assertThat(Files.getPosixFilePermissions(folder.resolve("rank-1.profile")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void aCutOffFileIsRefusedAtEveryLength() throws IOException {
        byte[] whole = bytes();
        for (int length = 0; length < whole.length; length++) {
            assertRefused(Arrays.copyOf(whole, length), length < HEADER_BYTES ? "not a profile" : "cut off");
        }
    }

    @Test
    void damageANewerFormatAndABombAreNamed() throws IOException {
        byte[] damaged = bytes();
        damaged[damaged.length - 6] ^= 1;
        assertRefused(damaged, "the profile is damaged");

        byte[] newer = bytes();
        newer[HEADER_BYTES - 1] = 2;
        assertRefused(newer, "profile format 2, but this mpit reads format 1");

        ByteArrayOutputStream bomb = new ByteArrayOutputStream();
        bomb.write(bytes(), 0, HEADER_BYTES);
        try (GZIPOutputStream body = new GZIPOutputStream(bomb)) {
            body.write(new byte[ProfileFormat.MAX_BODY_BYTES + 1]);
        }
        assertRefused(bomb.toByteArray(), "more than 64 MiB");
    }

    @Test
    void twoRunsAreNotMixedAndANewRunClearsTheOld() throws IOException {
        ProfileFolder profiles = new ProfileFolder(folder);
        for (int rank = 0; rank < 3; rank++) profiles.write(sample("old", rank, 3));
        profiles.write(sample("new", 0, 2));
        assertThatIOException().isThrownBy(() -> readAll(folder)).withMessageContaining("mixes two runs");

        Files.writeString(folder.resolve("notes.txt"), "mine");
        profiles.clearFor(0, 2);
        profiles.clearFor(1, 2);

        assertThat(folder.toFile().list()).containsExactly("notes.txt");
    }

    private static void assertRefused(byte[] file, String cause) {
        assertThatIOException()
                .isThrownBy(() -> ProfileFormat.read(new ByteArrayInputStream(file)))
                .withMessageContaining(cause);
    }

    private static byte[] bytes() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ProfileFormat.write(sample("run", 0, 2), out);
        return out.toByteArray();
    }

    private static List<Profile> readAll(Path folder) throws IOException {
        List<Profile> profiles = new ArrayList<>();
        new ProfileFolder(folder).forEach(profiles::add);
        return profiles;
    }

    /** Has every part of the format, and every constant of its enumerations. */
    private static Profile sample(String jobId, int rank, int size) {
        List<Frame> stack = List.of(
                new Frame("Solver.main", "Solver.java", 12, false), new Frame("java.util.Arrays.sort", "", 0, true));
        List<Profile.Bucket> buckets = List.of(new Profile.Bucket(64, 3), new Profile.Bucket(1024, 1));
        return new Profile(
                new Profile.Origin("w\u00e4rme", jobId, rank, size, "node1", 4711, "Solver"),
                new Profile.Span(Instant.parse("2027-01-04T09:30:00Z"), 600, 20, true),
                Map.of("comm_eager_limit", "8192"),
                Arrays.stream(Activity.values())
                        .map(each -> new Slice("main", List.of("solve"), each, 1, each.key(), stack, 100, 2))
                        .toList(),
                List.of(new Profile.Region(List.of("solve", "exchange"), 4, 500)),
                List.of(new Profile.Operation("recv", 400, buckets)),
                Values.of(250, 600),
                List.of(
                        new Profile.Series("comm_wait_time", "nanoseconds", Profile.Fold.SUM, Values.of(150, 250)),
                        new Profile.Series("comm_posted_queue_peak", "", Profile.Fold.MAX, Values.of(1, 7)),
                        new Profile.Series("free", "bytes", Profile.Fold.MIN, Values.of(1.5, 7))),
                List.of(new Profile.HistogramSeries("sizes", "bytes", Values.of(600), List.of(buckets))),
                List.of(new Profile.ObjectTable(
                        "peer",
                        List.of("comm_peer_messages_sent"),
                        List.of(new Profile.ObjectRow("rank 1", 1, Values.of(4))))));
    }
}
