package io.mpit.cli;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.mpit.job.launch.RankRuntime;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.charset.Charset;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Makes the AOT caches of the command and of ranks from a {@link Rehearsal}. {@code bin/mpit} uses them only while the
 * file {@code key} describes the JDK and the jars as they are.
 */
final class StartupCaches {
    static final String RANK_CACHE = "rank.aot";

    private static final String COMMAND_CACHE = "command.aot";

    private final Path folder;
    private final Path scratch;
    private final Path log;

    StartupCaches(Path folder) {
        this.folder = folder;
        scratch = folder.resolve("scratch");
        log = folder.resolve("log");
    }

    /** Many processes may call it at once: one does the work, and the others find it done. */
    void prepare(String key) throws IOException, InterruptedException {
        Files.createDirectories(folder);
        Path keyFile = folder.resolve("key");
        byte[] line = (key + "\n").getBytes(Charset.forName(System.getProperty("native.encoding")));
        try (FileChannel channel = FileChannel.open(folder.resolve("lock"), CREATE, WRITE);
                FileLock _ = channel.lock()) {
            boolean current = Files.exists(keyFile) && Arrays.equals(Files.readAllBytes(keyFile), line);
            if (current && Files.exists(folder.resolve(COMMAND_CACHE))) return;
            // Deleted and not overwritten, since running JVMs have them mapped.
            for (String name : List.of("key", COMMAND_CACHE, RANK_CACHE, "picocli.jar", "log", "scratch")) {
                delete(folder.resolve(name));
            }
            boolean made = make();
            delete(scratch);
            // Also after a failure, so that a checkout does not try again on every call.
            Files.write(keyFile, line);
            if (!made) throw new IOException("cannot make the start-up caches, so mpit will start slower; see " + log);
        }
    }

    private boolean make() throws IOException, InterruptedException {
        Files.createDirectory(scratch);
        Path picocli = folder.resolve("picocli.jar");
        StackMaps.add(Installation.jar("picocli"), picocli);
        String commandPath = picocli + File.pathSeparator + Installation.jar("cli");
        Path commandRecord = scratch.resolve("command");
        if (java(Rehearsal.recording(commandRecord, false), commandPath, Rehearsal.class.getName(), scratch.toString())
                        .waitFor()
                != 0) {
            return false;
        }

        Process command = create(commandRecord, COMMAND_CACHE, commandPath);
        Process rank = create(rankRecord(), RANK_CACHE, Rehearsal.rankClassPath());
        int commandStatus = command.waitFor();
        if (rank.waitFor() != 0 || commandStatus != 0) return false;
        for (String name : List.of(RANK_CACHE, COMMAND_CACHE)) Files.move(scratch.resolve(name), folder.resolve(name));
        return true;
    }

    /** The ranks did the same work, so either's record will do. */
    private Path rankRecord() throws IOException {
        try (DirectoryStream<Path> records = Files.newDirectoryStream(scratch, Rehearsal.RANK_RECORD + "*")) {
            return records.iterator().next();
        }
    }

    private Process create(Path record, String cache, String classPath) throws IOException {
        List<String> flags = List.of(
                "-XX:AOTMode=create",
                "-XX:AOTConfiguration=" + record,
                "-XX:AOTCache=" + scratch.resolve(cache),
                // No machine code goes in, since the nodes that share a file system may differ in their processors.
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-AOTAdapterCaching");
        return java(flags, classPath);
    }

    /** The caller's settings stay out of the rehearsal, and its pages out of the caller's sight. */
    private Process java(List<String> flags, String classPath, String... program) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(flags);
        command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-cp", classPath));
        command.addAll(List.of(program));
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(Redirect.appendTo(log.toFile()));
        builder.environment()
                .keySet()
                .removeIf(name -> name.contains("MPIT_") || RankRuntime.FLAG_VARIABLES.contains(name));
        builder.environment().put("MPIT_DIR", scratch.resolve("pages").toString());
        return builder.start();
    }

    private static void delete(Path tree) throws IOException {
        if (!Files.exists(tree)) return;
        try (Stream<Path> files = Files.walk(tree)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) Files.delete(file);
        }
    }
}
