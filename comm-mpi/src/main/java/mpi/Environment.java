package mpi;

import io.mpit.provider.ThisProcess;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;

/** What a program can ask about the machine, the job and the library. None of it is worked out at start-up. */
final class Environment {
    private static final List<String> THREAD_LEVELS = List.of("SINGLE", "FUNNELED", "SERIALIZED", "MULTIPLE");

    private Environment() {}

    static String libraryVersion() {
        try (InputStream in = Objects.requireNonNull(Environment.class.getResourceAsStream("library.properties"))) {
            Properties library = new Properties();
            library.load(in);
            return "mpit " + library.getProperty("version");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The entries of {@link MPI#INFO_ENV}: the standard's keys, and those that Open MPI adds. */
    static Map<String, String> describe() throws MPIException {
        String[] command = System.getProperty("sun.java.command", "java").split(" ", 2);
        String ranks = Integer.toString(MPI.COMM_WORLD.getSize());
        Map<String, String> entries = new LinkedHashMap<>();
        entries.put("command", command[0]);
        if (command.length > 1) entries.put("argv", command[1]);
        entries.put("maxprocs", ranks);
        entries.put("soft", ranks);
        entries.put("host", ThisProcess.info().host());
        entries.put("arch", System.getProperty("os.arch"));
        entries.put("wdir", System.getProperty("user.dir"));
        entries.put("thread_level", "MPI_THREAD_" + THREAD_LEVELS.get(Library.threadLevel()));
        entries.put("ompi_np", ranks);
        entries.put("ompi_num_apps", "1");
        entries.put("ompi_first_rank", "0");
        return entries;
    }
}
