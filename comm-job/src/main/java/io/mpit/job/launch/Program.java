package io.mpit.job.launch;

import io.mpit.job.JobNames;
import io.mpit.job.launch.JavaArguments.Form;
import io.mpit.provider.Provider;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * A user's program, given as the {@code java} command takes it, and the command that runs it as a rank. Our classes
 * come first on the class path, so that they win over another {@code mpi} package inside the user's jars. A first word
 * that names no class may name an executable, such as a script that ends in {@code mpit java}; that is run as it is.
 */
public final class Program {
    private static final List<String> SECOND_PROGRAM_STARTS = List.of("-n", "-np", "--np", "java");

    private final RankRuntime runtime;
    private final Path directory;
    private final Path java;
    private final JavaArguments given;
    private final String classPath;
    private final List<String> flags = new ArrayList<>();
    private final String main;
    private final @Nullable Path executable;

    /**
     * Checks that the program exists, so that a mistake is told once and not by every rank.
     *
     * @param words what {@code java} takes, with or without that word or a path to it in front
     * @param directory the ranks' working directory
     * @param classPathVariable the value that {@code CLASSPATH} has for the ranks
     * @throws IllegalArgumentException if the words name no program that can be run
     */
    public Program(RankRuntime runtime, List<String> words, Path directory, @Nullable String classPathVariable) {
        this.directory = directory;
        this.runtime = runtime;
        String first = words.isEmpty() ? "" : words.getFirst();
        boolean isPath = first.endsWith("/java") && !first.startsWith("-");
        java = isPath ? Jdk.chosenJava(first) : Jdk.ownJava();
        given = JavaArguments.parse(isPath || first.equals("java") ? words.subList(1, words.size()) : words, directory);
        classPath = userClassPath(given, classPathVariable);
        main = given.form() == Form.JAR ? readManifest(given.main()) : given.main();
        flags.addAll(given.flags());
        if (given.form() == Form.SOURCE) requireFile(main);
        boolean missing = (given.form() == Form.CLASS || given.form() == Form.JAR) && lacksClass(main);
        boolean mayBeExecutable = missing && given.form() == Form.CLASS && main.equals(first);
        executable = mayBeExecutable ? Executables.find(first, directory) : null;
        if (missing && executable == null) throw notFound(main, "main class");
    }

    /** A short name for a job that runs this program. */
    public String name() {
        return executable == null ? JobNames.of(given.main()) : String.valueOf(executable.getFileName());
    }

    /** Whether ranks are JVMs that we start, and not some executable. */
    public boolean isJava() {
        return executable == null;
    }

    /** Whether the arguments go on to a second program, as {@code mpirun -n 1 java A : -n 3 java B} would have it. */
    public boolean namesSecondProgram() {
        List<String> arguments = given.arguments();
        for (int i = 0; i + 1 < arguments.size(); i++) {
            if (arguments.get(i).equals(":") && SECOND_PROGRAM_STARTS.contains(arguments.get(i + 1))) return true;
        }
        return false;
    }

    /** The system properties that the user's flags set. */
    public Map<String, String> properties() {
        Map<String, String> properties = new LinkedHashMap<>();
        for (String flag : flags) {
            if (!flag.startsWith("-D")) continue;
            String[] parts = flag.substring(2).split("=", 2);
            properties.put(parts[0], parts.length == 2 ? parts[1] : "");
        }
        return properties;
    }

    /** Takes away the user's flags that set a system property. */
    public void removeProperty(String name) {
        flags.removeIf(flag -> flag.startsWith("-D" + name + "="));
    }

    /** Refuses a tool that ranks would not find. A source file may hold its own. */
    public void requireTool(String className) {
        if (isJava() && given.form() != Form.SOURCE && lacksClass(className)) throw notFound(className, "tool");
    }

    /** Initialises, in this JVM, the program's providers and the given tools, so that their cvars are declared. */
    public void loadDeclarations(Collection<String> tools) {
        try {
            // It stays open, since what the classes declared may load more of them.
            ClassLoader loader = new URLClassLoader(searchPath(), Program.class.getClassLoader());
            ServiceLoader.load(Provider.class, loader).forEach(initialised -> {});
            for (String tool : tools) {
                if (loader.getResource(resourceOf(tool)) != null) Class.forName(tool, true, loader);
            }
        } catch (IOException | ClassNotFoundException | ServiceConfigurationError | LinkageError e) {
            throw new BadLaunchException("cannot load the program's own settings: " + e, e);
        }
    }

    private BadLaunchException notFound(String className, String role) {
        String hint = className.endsWith(".class") ? "; leave out .class" : "";
        hint = className.endsWith(".jar") ? "; write -jar before a jar" : hint;
        return new BadLaunchException(
                "cannot find the " + role + " " + className + " on the class path '" + classPath + "'" + hint);
    }

    /** Classes in modules are left to the JVM. */
    private boolean lacksClass(String className) {
        if (given.modulePath() != null) return false;
        try (URLClassLoader loader = new URLClassLoader(searchPath(), null)) {
            return loader.findResource(resourceOf(className)) == null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Path directory() {
        return directory;
    }

    RankRuntime runtime() {
        return runtime;
    }

    /** The command of one rank. Later flags win, so the user's come last. */
    List<String> command(List<String> addedFlags, Set<String> addedVariables) {
        if (executable != null) {
            List<String> command = new ArrayList<>(given.arguments());
            command.addFirst(executable.toString());
            return command;
        }
        List<String> chosen = new ArrayList<>(addedFlags);
        chosen.addAll(flags);
        List<String> command = new ArrayList<>(List.of(java.toString()));
        UserFlags users = new UserFlags(chosen, addedVariables);
        command.addAll(runtime.flags(users));
        String modulePath = given.modulePath();
        if (given.form() == Form.MODULE) {
            command.addAll(runtime.moduleFlags(modulePath));
            if (given.classPath() != null) command.addAll(List.of("-cp", classPath));
        } else {
            if (given.form() != Form.SOURCE && modulePath == null && java.equals(Jdk.ownJava())) {
                command.addAll(runtime.cacheFlags(users));
            }
            command.addAll(List.of("-cp", runtime.classPathAround(classPath)));
            if (modulePath != null) command.add("--module-path=" + modulePath);
        }
        command.addAll(chosen);
        if (given.form() == Form.MODULE) command.add("--module");
        command.add(main);
        command.addAll(given.arguments());
        return command;
    }

    private static String userClassPath(JavaArguments given, @Nullable String variable) {
        if (given.form() == Form.JAR) return given.main();
        if (given.classPath() != null) return given.classPath();
        return variable == null || variable.isEmpty() ? "." : variable;
    }

    /** Does what {@code java -jar} would, since that form takes no class path of ours. Returns the main class. */
    private String readManifest(String jar) {
        requireFile(jar);
        Attributes attributes;
        try (JarFile file = new JarFile(directory.resolve(jar).toFile())) {
            Manifest manifest = file.getManifest();
            attributes = manifest == null ? new Attributes() : manifest.getMainAttributes();
        } catch (IOException e) {
            throw new BadLaunchException(jar + " is not a jar: " + e.getMessage(), e);
        }
        if (attributes.getValue("Launcher-Agent-Class") != null) {
            throw new BadLaunchException(jar + " has a Launcher-Agent-Class, which mpit cannot start; run its main"
                    + " class with -cp, and the agent with -javaagent");
        }
        grant("--add-exports=", attributes.getValue("Add-Exports"));
        grant("--add-opens=", attributes.getValue("Add-Opens"));
        String mainClass = attributes.getValue(Attributes.Name.MAIN_CLASS);
        if (mainClass == null) throw new BadLaunchException(jar + " has no Main-Class; use -cp " + jar + " CLASS");
        return mainClass.strip();
    }

    private void grant(String flag, @Nullable String packages) {
        if (packages == null) return;
        for (String name : packages.split(" ", -1)) {
            if (!name.isEmpty()) flags.add(flag + name + "=ALL-UNNAMED");
        }
    }

    private static String resourceOf(String className) {
        return className.replace('.', '/') + ".class";
    }

    private void requireFile(String name) {
        if (!Files.isRegularFile(directory.resolve(name))) throw new BadLaunchException("cannot find the file " + name);
    }

    /** The user's entries come first here, so that usually none of our jars is opened. */
    private URL[] searchPath() throws IOException {
        List<Path> entries = ClassPaths.entries(directory, classPath);
        String modulePath = given.modulePath();
        for (Path entry : modulePath == null ? List.<Path>of() : ClassPaths.entries(directory, modulePath)) {
            entries.add(entry);
            entries.addAll(ClassPaths.entries(entry, "*"));
        }
        entries.addAll(runtime.jars());
        URL[] urls = new URL[entries.size()];
        for (int i = 0; i < urls.length; i++) {
            // The JVM follows links, and then looks for a jar's Class-Path beside the jar itself.
            urls[i] = entries.get(i).toFile().getCanonicalFile().toURI().toURL();
        }
        return urls;
    }
}
