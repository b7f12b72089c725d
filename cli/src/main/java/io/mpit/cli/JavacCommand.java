package io.mpit.cli;

import io.mpit.job.launch.ArgumentFile;
import io.mpit.job.launch.ClassPaths;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.spi.ToolProvider;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code mpit javac}. */
@Command(
        name = "javac",
        customSynopsis = "mpit javac JAVAC-ARGS",
        modelTransformer = PassThrough.class,
        description = "Runs javac with mpit's classes on the class path, as mpijavac does.")
final class JavacCommand implements Callable<Integer> {
    private static final List<String> CLASS_PATH_OPTIONS = List.of("-cp", "-classpath", "--class-path");

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() {
        String classPath = Objects.requireNonNullElse(System.getenv("CLASSPATH"), ".");
        List<String> arguments = new ArrayList<>();
        for (var words = ArgumentFile.expand(PassThrough.words(spec)).iterator(); words.hasNext(); ) {
            String word = words.next();
            if (CLASS_PATH_OPTIONS.contains(word) && words.hasNext()) {
                classPath = words.next();
            } else if (word.startsWith("--class-path=")) {
                classPath = word.substring("--class-path=".length());
            } else {
                arguments.add(word);
            }
        }
        arguments.addAll(0, List.of("-cp", Installation.rankRuntime().classPathAround(ClassPaths.expand(classPath))));
        ToolProvider javac = ToolProvider.findFirst("javac")
                .orElseThrow(() -> new IllegalStateException(System.getProperty("java.home") + " has no compiler"));
        return javac.run(System.out, System.err, arguments.toArray(String[]::new));
    }
}
