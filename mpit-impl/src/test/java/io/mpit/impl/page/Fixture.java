package io.mpit.impl.page;

import io.mpit.Buckets;
import io.mpit.Mpit;
import io.mpit.Pages;
import io.mpit.impl.specimen.Checks;
import io.mpit.impl.specimen.Specimen;
import io.mpit.impl.specimen.Subject;
import io.mpit.provider.ThisProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;

/** The stored page of format version 1. As a program, it writes such a page to the file that is named. */
final class Fixture {
    static final Path PATH = Path.of("src/test/resources/page-v1.mpit").toAbsolutePath();

    private Fixture() {}

    public static void main(String[] arguments) {
        Subject subject = Specimen.HERE;
        ThisProcess.identify("sample", "sample-1", 2, 4);
        long freed = subject.publish("freed");
        long first = subject.publish("first");
        long second = subject.publish("second");
        subject.add(freed, "pool_tasks", 100);
        subject.add(first, "pool_tasks", 20);
        subject.add(second, "pool_tasks", 3);
        subject.retire(freed);
        subject.add(first, "pool_queue", 9);
        subject.add(first, "pool_queue", -4);
        subject.add(first, "pool_latency", 1000);
        subject.set(first, "pool_state", 7);
        subject.set(first, "pool_share", 0.25);
        subject.fill(first, "pool_workers", new long[] {5L << 32, -1L << 32});
        subject.writeJobs(first, new long[] {11, 12}, true);
        subject.declare("late");
        subject.add(second, "late", 6);
        subject.declare("withdrawn");
        subject.withdraw("withdrawn");
        try (Mpit mpit = Mpit.open()) {
            mpit.handle(mpit.cvar("pool_limit"), Checks.pool(mpit, second)).write("64k");
            Pages.copy(mpit.page().orElseThrow().path(), Path.of(arguments[0]));
        }
    }

    static byte[] bytes() {
        try {
            return Files.readAllBytes(PATH);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The page without the unused words at its end. */
    static byte[] usedBytes() {
        ByteBuffer page = ByteBuffer.wrap(bytes()).order(ByteOrder.LITTLE_ENDIAN);
        int words = page.capacity() / Long.BYTES;
        while (page.getLong((words - 1) * Long.BYTES) == 0) {
            words--;
        }
        words += Buckets.WORDS;
        page.putLong(Layout.SIZE * Long.BYTES, Layout.seal(words));
        byte[] used = new byte[words * Long.BYTES];
        page.get(0, used);
        return used;
    }
}
