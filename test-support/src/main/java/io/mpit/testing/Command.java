package io.mpit.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A program to run in a test, with a deadline and captured output. Arguments are turned into text as they come. */
public final class Command {
    private final ProcessBuilder builder = new ProcessBuilder(new ArrayList<>());
    private Duration deadline = Duration.ofMinutes(3);
    private byte[] input = new byte[0];

    private Command() {}

    /** A program and its arguments. An argument that is a list stands for its elements. */
    public static Command of(Object... words) {
        Command command = new Command();
        command.builder.command().addAll(flatten(words));
        return command;
    }

    /** A JVM like this one, with the test class path, that runs a main class. */
    public static Command java(Class<?> main, Object... arguments) {
        return java(List.of(), main, arguments);
    }

    /** The same, with flags for the JVM. */
    public static Command java(List<String> flags, Class<?> main, Object... arguments) {
        return of(
                Build.jdkProgram("java"),
                "--enable-native-access=ALL-UNNAMED",
                flags,
                "-cp",
                System.getProperty("java.class.path"),
                main.getName(),
                List.of(arguments));
    }

    /** Puts words in front, such as {@code taskset -c 0} or a launcher. */
    public Command under(Object... words) {
        builder.command().addAll(0, flatten(words));
        return this;
    }

    public Command env(String name, Object value) {
        builder.environment().put(name, value.toString());
        return this;
    }

    public Command withoutEnv(String name) {
        builder.environment().remove(name);
        return this;
    }

    public Command in(Path directory) {
        builder.directory(directory.toFile());
        return this;
    }

    /** What the program reads before the end of its input. By default, nothing. */
    public Command input(byte[] bytes) {
        input = bytes.clone();
        return this;
    }

    public Command input(String text) {
        return input(text.getBytes(StandardCharsets.UTF_8));
    }

    /** How long any one wait for the program may take before the test fails. By default, three minutes. */
    public Command deadline(Duration limit) {
        deadline = limit;
        return this;
    }

    /** Runs the program to its end. */
    public Result run() {
        try (Running running = launch(false)) {
            return running.await();
        }
    }

    /** Starts the program in the background. Its input stays open for {@link Running#send}. */
    public Running start() {
        return launch(true);
    }

    private Running launch(boolean inputStaysOpen) {
        try {
            return new Running(toString(), builder.start(), deadline, input, inputStaysOpen);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return String.join(" ", builder.command());
    }

    private static List<String> flatten(Object... words) {
        List<String> flat = new ArrayList<>();
        for (Object word : words) {
            if (word instanceof List<?> list) {
                flat.addAll(flatten(list.toArray()));
            } else {
                flat.add(word.toString());
            }
        }
        return flat;
    }
}
