package io.mpit.impl.page;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.Binding;
import io.mpit.Mpit;
import io.mpit.MpitObject;
import io.mpit.Pvar;
import io.mpit.Snapshot;
import io.mpit.Value;
import io.mpit.ValueType;
import io.mpit.impl.specimen.SpecimenProcess;
import io.mpit.testing.Command;
import io.mpit.testing.Programs;
import io.mpit.testing.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code mpit_page.h} reads what the Java reader reads. */
class CHeaderTest {
    @TempDir
    static Path folder;

    @BeforeAll
    static void compile() {
        Command.of(
                        Programs.require("gcc"),
                        List.of("-std=c11", "-D_POSIX_C_SOURCE=200809L", "-Wall", "-Wextra", "-pedantic", "-Werror"),
                        List.of("-fsanitize=address,undefined", "-fno-sanitize-recover=all"),
                        List.of("-Isrc/main/c", "src/test/c/page_reader.c", "-o", folder.resolve("reader")))
                .run()
                .succeeded();
    }

    private static Command reader(Object... arguments) {
        // The leak checker needs ptrace, which containers often deny.
        return Command.of(folder.resolve("reader"), List.of(arguments)).env("ASAN_OPTIONS", "detect_leaks=0");
    }

    @Test
    void everyValueOfTheStoredPageAgrees() {
        Map<String, String> expected = new LinkedHashMap<>();
        try (Mpit mpit = Mpit.attach(Fixture.PATH)) {
            Snapshot totals = mpit.snapshot();
            for (Pvar pvar : totals.pvars()) {
                totals.findTotal(pvar)
                        .ifPresentOrElse(
                                total -> expect(expected, "-", total),
                                () -> expected.put(pvar.uniqueName() + " - 0", "name one object"));
                if (pvar.binding().equals(Binding.NO_OBJECT)) continue;
                for (MpitObject object : totals.objects(pvar.binding())) {
                    expect(expected, Long.toString(object.id()), totals.value(pvar, object));
                }
            }
        }
        for (String absent : List.of("withdrawn - 0", "no_such_pvar - 0", "pool_tasks 99 0", "pool_tasks - 1")) {
            expected.put(absent, "not found");
        }

        assertThat(expected).containsEntry("pool_tasks - 0", "123").containsValues("running", "0.25", "-1");
        assertThat(reader(Fixture.PATH)
                        .input(String.join("\n", expected.keySet()))
                        .run()
                        .succeeded()
                        .lines())
                .containsExactlyElementsOf(expected.values());
    }

    private static void expect(Map<String, String> expected, String id, Value value) {
        for (int i = 0; i < value.count(); i++) {
            String text = value.text(i);
            expected.put(
                    value.pvar().uniqueName() + " " + id + " " + i,
                    value.pvar().datatype() == ValueType.DOUBLE ? text.replaceAll("\\.0$", "") : text);
        }
    }

    @Test
    void itFollowsAPageThatGrows() {
        try (SpecimenProcess process = new SpecimenProcess();
                Running reader =
                        reader(PageFiles.ofProcess(process.running.pid())).start()) {
            reader.send("starts - 0");
            reader.awaitLine("1");
            for (int i = 0; i < 100; i++) {
                process.subject.add(process.subject.publish("pool"), "pool_latency", 7);
            }
            reader.send("pool_latency - 0");
            reader.closeInput();

            assertThat(reader.await().succeeded().lines()).containsExactly("1", "700");
        }
    }

    @Test
    void aCutOrNewerPageIsRefused() throws IOException {
        byte[] newer = Fixture.bytes();
        newer[Layout.VERSION * Long.BYTES]++;

        assertThat(refusalOf(newer)).contains("another format version");
        assertThat(refusalOf(Arrays.copyOf(Fixture.bytes(), 20_000))).contains("cut off");
        assertThat(refusalOf(new byte[4096])).isEqualTo("not an mpit page");
        assertThat(refusalOf(new byte[0])).isEqualTo("not an mpit page");
    }

    private static String refusalOf(byte[] bytes) throws IOException {
        return reader(Files.write(folder.resolve("page"), bytes)).run().errorLine(1);
    }

    @Test
    void damageNeverLeadsOutsideThePage() throws IOException {
        Path page = Files.write(folder.resolve("used"), Fixture.usedBytes());

        assertThat(reader(page, "pool_tasks", "pool_state", "pool_latency")
                        .run()
                        .succeeded()
                        .lines())
                .contains("123", "running", "the page is damaged or cut off");
    }
}
