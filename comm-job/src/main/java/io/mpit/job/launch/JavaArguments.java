package io.mpit.job.launch;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of the {@code java} command, taken apart.
 *
 * @param flags the JVM's flags; a flag's separate value is joined to it with an equals sign
 * @param main the class, jar, source file or module that the form calls for
 */
record JavaArguments(
        List<String> flags,
        @Nullable String classPath,
        @Nullable String modulePath,
        Form form,
        String main,
        List<String> arguments) {

    /** The ways in which {@code java} is given a program. */
    enum Form {
        CLASS,
        JAR,
        SOURCE,
        MODULE
    }

    private static final Set<String> WITH_VALUE = Set.of(
            "--add-exports",
            "--add-modules",
            "--add-opens",
            "--add-reads",
            "--class-path",
            "--enable-native-access",
            "--limit-modules",
            "--module",
            "--module-path",
            "--patch-module",
            "--source",
            "--upgrade-module-path");

    private static final List<String> FLAG_PREFIXES = List.of(
            "-D",
            "-X",
            "-agent",
            "-client",
            "-da",
            "-disable",
            "-dsa",
            "-ea",
            "-enable",
            "-esa",
            "-javaagent:",
            "-noverify",
            "-server",
            "-showversion",
            "-splash:",
            "-verbose",
            "--enable-",
            "--finalization=",
            "--illegal-",
            "--show-",
            "--sun-misc-unsafe-memory-access=");

    static JavaArguments parse(List<String> words, Path directory) {
        return new Parser(words, directory).parse();
    }

    private static final class Parser {
        private final Path directory;
        private final Deque<String> words;
        private final List<String> flags = new ArrayList<>();
        private @Nullable String classPath;
        private @Nullable String modulePath;
        private Form form = Form.CLASS;
        private int wordsFromFile;

        Parser(List<String> words, Path directory) {
            this.directory = directory;
            this.words = new ArrayDeque<>(words);
        }

        JavaArguments parse() {
            for (String word = next(); word != null; word = next()) {
                if (!word.startsWith("-")) {
                    return finish(form == Form.CLASS && word.endsWith(".java") ? Form.SOURCE : form, word);
                }
                String name = longName(word.split("=", 2)[0]);
                if (name.equals("--module")) return finish(Form.MODULE, valueOf(word));
                if (WITH_VALUE.contains(name)) {
                    take(name, valueOf(word));
                } else if (word.equals("-jar")) {
                    form = Form.JAR;
                } else {
                    takeFlag(word);
                }
            }
            throw new BadLaunchException("no program given: name a main class, -jar FILE or a source file");
        }

        private JavaArguments finish(Form finalForm, String main) {
            return new JavaArguments(List.copyOf(flags), classPath, modulePath, finalForm, main, List.copyOf(words));
        }

        private void take(String name, String value) {
            switch (name) {
                case "--class-path" -> classPath = value;
                case "--module-path" -> modulePath = value;
                default -> flags.add(name + "=" + value);
            }
            if (name.equals("--source")) form = Form.SOURCE;
        }

        private void takeFlag(String word) {
            if (word.startsWith("-Djava.class.path=")) {
                classPath = valueOf(word);
                return;
            }
            for (String prefix : FLAG_PREFIXES) {
                if (word.startsWith(prefix)) {
                    flags.add(word);
                    return;
                }
            }
            throw new UnknownOptionException(word);
        }

        private String valueOf(String option) {
            int equals = option.indexOf('=');
            String value = equals < 0 ? next() : option.substring(equals + 1);
            if (value == null) throw new BadLaunchException(option + " needs a value");
            return value;
        }

        /** An argument file is opened only before the program is named, and cannot name another. */
        private @Nullable String next() {
            String word = words.poll();
            if (wordsFromFile > 0) {
                wordsFromFile--;
                return word;
            }
            if (word == null || !word.startsWith("@")) return word;
            if (word.startsWith("@@")) return word.substring(1);
            List<String> contents = ArgumentFile.read(directory.resolve(word.substring(1)));
            contents.reversed().forEach(words::addFirst);
            wordsFromFile = contents.size();
            return next();
        }

        private static String longName(String name) {
            return switch (name) {
                case "-cp", "-classpath" -> "--class-path";
                case "-p" -> "--module-path";
                case "-m" -> "--module";
                default -> name;
            };
        }
    }
}
