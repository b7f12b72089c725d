package io.mpit.impl.page;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.CvarHandle;
import io.mpit.Mpit;
import io.mpit.PageInfo;
import io.mpit.Pages;
import io.mpit.PvarClass;
import io.mpit.Snapshot;
import io.mpit.impl.specimen.Specimen;
import io.mpit.impl.specimen.SpecimenProcess;
import io.mpit.impl.specimen.Subject;
import io.mpit.testing.Build;
import io.mpit.testing.Command;
import io.mpit.testing.Programs;
import io.mpit.testing.Result;
import io.mpit.testing.Running;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Monitoring never fails the program, and shows nothing to other users. */
class HardPlacesTest {
    private static final String NOBODY = "65534";

    @TempDir
    Path folder;

    /** Makes so many objects with a histogram each, prints what it reads back, and waits for the end of its input. */
    static final class Publisher {
        private Publisher() {}

        public static void main(String[] arguments) throws IOException {
            Subject subject = Specimen.HERE;
            subject.add(0, "starts", 1);
            try (Mpit mpit = Mpit.open()) {
                for (int i = Integer.parseInt(arguments[0]); i > 0; i--) {
                    long pool = subject.publish("pool");
                    subject.add(pool, "pool_latency", 1);
                    subject.add(pool, "pool_queue", 1);
                    subject.writeJobs(pool, new long[] {1, 2}, true);
                }
                Snapshot totals = mpit.snapshot();
                System.out.println(
                        "recorded " + totals.readLong("pool_latency") + " refused " + totals.readLong("page_refusals"));
                System.in.readAllBytes();
                subject.reset();
            }
        }
    }

    private Command publisher(Path pages, int objects) {
        return SpecimenProcess.java(Publisher.class, objects).env("MPIT_DIR", pages);
    }

    private static void requireNamespaces() {
        Path unshare = Programs.require("unshare");
        Programs.requireThat(
                Command.of(unshare, "--mount", "--pid", "--fork", "--mount-proc", "true")
                                .run()
                                .status()
                        == 0,
                "permission to make namespaces");
    }

    private Command onTmpfs(String options, Command command) {
        requireNamespaces();
        return command.under(
                "unshare",
                "--mount",
                "sh",
                "-c",
                "mount -t tmpfs -o " + options + " none \"$0\" && exec \"$@\"",
                folder);
    }

    private static void assertKeptInMemory(Command publisher, String... why) {
        Result result = publisher.run().succeeded();
        assertThat(result.lines()).containsExactly("recorded 3 refused 0");
        assertThat(result.errLines())
                .singleElement()
                .asString()
                .contains("kept in memory")
                .contains(why);
    }

    @Test
    void aFullFolder() {
        assertKeptInMemory(
                onTmpfs("size=64k", publisher(folder, 3)).env("LC_ALL", "C"),
                folder.toString(),
                "262144 bytes",
                "No space left");
    }

    @Test
    void aFolderThatFillsUpLater() {
        Result result = onTmpfs("size=400k", publisher(folder, 500)).run().succeeded();
        assertThat(result.out()).matches("recorded [1-9][0-9] refused [1-9][0-9]+\n");
        assertThat(result.errLines()).singleElement().asString().contains("the page cannot grow", "page_refusals");
    }

    @Test
    void aReadOnlyFolder() {
        assertKeptInMemory(onTmpfs("ro", publisher(folder, 3)).env("LC_ALL", "C"), "Read-only file system");
    }

    @Test
    void aFileInPlaceOfTheFolder() throws IOException {
        assertKeptInMemory(publisher(Files.createFile(folder.resolve("file")), 3), "a file is in the way");
    }

    @Test
    void aFolderOfAnotherUser() {
        Programs.requireThat(
                Command.of("chown", NOBODY, folder).run().status() == 0, "permission to give a folder away");
        assertKeptInMemory(publisher(folder, 3), "belongs to another user");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aVeryLongFolderWithSpacesInATurkishLocale() {
        Path pages = folder.resolve("a long name ".repeat(20)).resolve("x".repeat(250));
        Command turkish = publisher(pages, 1)
                .env("JDK_JAVA_OPTIONS", "-Duser.language=tr -Duser.country=TR")
                .env("MPIT_INSTRUMENT", "FULL")
                .env("MPIT_POOL_LIMIT", "2 KIB");
        try (Running process = turkish.start()) {
            process.awaitLine("recorded 1");
            try (Mpit mpit = Mpit.attach(Pages.list(pages).getFirst().path())) {
                CvarHandle mode = mpit.handle(mpit.cvar("pool_mode"));
                mode.write("fast");
                mode.write("IDLE");
                assertThat(mode.readString()).isEqualTo("idle");
                assertThat(mpit.handle(mpit.cvar("instrument")).readString()).isEqualTo("full");
                assertThat(mpit.handle(mpit.cvar("pool_limit")).readLong()).isEqualTo(2048);
                assertThat(mpit.pvar("pool_queue_highwatermark").pvarClass()).isEqualTo(PvarClass.HIGHWATERMARK);
            }
            process.closeInput();
            assertThat(process.await().succeeded().err()).doesNotContain("mpit:");
        }
        assertThat(pages).isEmptyDirectory();
    }

    @Test
    void containersWithEqualPidsShareAFolder() {
        requireNamespaces();
        List<String> container = List.of("unshare", "--pid", "--kill-child", "--mount-proc");
        try (Running first = publisher(folder, 1).under(container).start();
                Running second = publisher(folder, 2).under(container).start()) {
            first.awaitLine("recorded");
            second.awaitLine("recorded");
            List<Long> recorded = new ArrayList<>();
            for (PageInfo page : Pages.list(folder)) {
                try (Mpit mpit = Mpit.attach(page.path())) {
                    assertThat(mpit.process().pid()).isEqualTo(1);
                    mpit.handle(mpit.cvar("pool_mode")).write("fast");
                    recorded.add(mpit.snapshot().readLong("pool_latency"));
                }
            }
            assertThat(recorded).containsExactlyInAnyOrder(1L, 2L);
            assertThat(attacher(1).run().errorLine(1)).contains("several containers have a process 1");

            first.closeInput();
            first.await().succeeded();
            assertThat(attacher(1).under(container).run().succeeded().out())
                    .as("a sidecar")
                    .startsWith("started");
        }
    }

    private Command attacher(long pid) {
        return SpecimenProcess.java(ProcessStatesTest.Attacher.class, pid).env("MPIT_DIR", folder);
    }

    @Test
    void anotherUserReadsAndChangesNothing() throws IOException {
        List<String> asNobody = List.of(
                Programs.require("setpriv").toString(), "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups");
        Programs.requireThat(
                Command.of(asNobody, Build.jdkProgram("java"), "-version")
                                .in(Path.of("/"))
                                .run()
                                .status()
                        == 0,
                "permission to run the JDK as another user");
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        List<String> classPath = new ArrayList<>();
        for (Class<?> type : List.of(Mpit.class, PageReader.class, getClass())) {
            classPath.add(folder.resolve(type.getSimpleName()).toString());
            Command.of("cp", "-r", "--no-preserve=mode", Build.classPathOf(type), classPath.getLast())
                    .run()
                    .succeeded();
        }
        Command.of("chmod", "-R", "a+rX", classPath).run().succeeded();
        List<Object> java = List.of(
                asNobody,
                Build.jdkProgram("java"),
                "-XX:-UsePerfData",
                "-cp",
                String.join(File.pathSeparator, classPath));

        try (Running ours = publisher(folder, 1)
                .under("sh", "-c", "umask 0 && exec \"$@\"", "sh")
                .start()) {
            ours.awaitLine("recorded");
            attacher(ours.pid()).run().succeeded();
            Path page = Pages.list(folder).getFirst().path();
            for (Path file : List.of(page, PageFolder.sibling(page, PageFolder.SOCKET))) {
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                        .isEqualTo("rw-------");
            }
            Command theirs = Command.of(java, ProcessStatesTest.Attacher.class.getName(), ours.pid());
            assertThat(theirs.in(folder).env("MPIT_DIR", folder).run().errorLine(1))
                    .contains("permission denied");
        }

        Path own = folder.resolve("own");
        Result notRoot = Command.of(java, Publisher.class.getName(), 3)
                .in(folder)
                .env("MPIT_DIR", own)
                .run()
                .succeeded();
        assertThat(notRoot.err()).isEmpty();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(own)))
                .isEqualTo("rwx------");
    }
}
