package io.mpit.system.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.testing.Build;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compiles a page's Java into {@code classes}, where its commands can run it. */
final class JavaBlocks {
    private static final Pattern TYPE =
            Pattern.compile("(?m)^(?:public |final )*(?:class|record|interface|enum) (\\w+)");
    private static final Pattern IMPORT = Pattern.compile("(?m)^import .*$");
    private static final String IMPORTS = imports();
    private static final List<String> PROJECT_SOURCES = projectSources();

    private JavaBlocks() {}

    static void compile(List<Block> blocks, Path folder) throws IOException {
        List<String> arguments = new ArrayList<>(
                List.of("-proc:none", "-d", folder.resolve("classes").toString()));
        arguments.addAll(List.of("-cp", System.getProperty("java.class.path")));
        Path solver = Build.classPathOf(JavaBlocks.class).resolve("io/mpit/system/docs/Solver.java");
        arguments.add(Files.copy(solver, folder.resolve("Solver.java")).toString());
        for (Block block : blocks) {
            if (!block.runsAs("java")) continue;
            Matcher type = TYPE.matcher(block.text());
            boolean hasType = type.find();
            boolean isFile = hasType && IMPORT.matcher(block.text()).find();
            if (!isFile && isExcerpt(block)) continue;
            String name = hasType ? type.group(1) : "Line" + block.line();
            String source = isFile ? block.text() : hasType ? IMPORTS + block.text() : wrap(name, block);
            arguments.add(
                    Files.writeString(folder.resolve(name + ".java"), source).toString());
        }
        StringWriter errors = new StringWriter();
        PrintWriter writer = new PrintWriter(errors);
        int status =
                ToolProvider.findFirst("javac").orElseThrow().run(writer, writer, arguments.toArray(String[]::new));
        assertThat(status).as("%s", errors).isZero();
    }

    private static String wrap(String name, Block fragment) {
        String own = IMPORT.matcher(fragment.text())
                .results()
                .map(line -> line.group() + "\n")
                .collect(Collectors.joining());
        return IMPORTS + own + "class " + name + " { void run(" + fragment.note("given") + ") throws Exception {\n"
                + IMPORT.matcher(fragment.text()).replaceAll("") + "}}\n";
    }

    /** What stands in the project's own sources is compiled and run with them. */
    private static boolean isExcerpt(Block block) {
        String wanted = withoutSpace(block.text());
        return PROJECT_SOURCES.stream().anyMatch(source -> source.contains(wanted));
    }

    private static String imports() {
        Stream<String> ours = ModuleFinder.of(Stream.of("comm-mpi", "mpit-api", "sampler", "analysis")
                        .map(name -> Build.distribution().resolve("lib", name + ".jar"))
                        .toArray(Path[]::new))
                .findAll()
                .stream()
                .flatMap(module -> module.descriptor().exports().stream())
                .filter(export -> !export.isQualified())
                .map(export -> "import " + export.source() + ".*; ");
        return "import module java.base; import module java.management; " + ours.collect(Collectors.joining());
    }

    private static List<String> projectSources() {
        try (Stream<Path> files = Files.walk(Build.root())) {
            List<String> sources = new ArrayList<>();
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".java")).toList()) {
                sources.add(withoutSpace(Files.readString(file)));
            }
            return sources;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String withoutSpace(String text) {
        return text.replaceAll("\\s+", "");
    }
}
