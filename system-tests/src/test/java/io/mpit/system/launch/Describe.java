package io.mpit.system.launch;

import io.mpit.job.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.StringJoiner;

/** Prints one line with what each argument asks for: {@code $VARIABLE}, {@code %property}, its CPUs, or itself. */
public final class Describe {
    private Describe() {}

    public static void main(String[] arguments) throws IOException {
        try (Job job = Job.join()) {
            job.fence();
            StringJoiner line = new StringJoiner("|");
            for (String argument : arguments) line.add(valueOf(argument));
            System.out.println(line);
        }
    }

    private static String valueOf(String argument) throws IOException {
        if (argument.startsWith("$")) return System.getenv(argument.substring(1));
        if (argument.startsWith("%")) return System.getProperty(argument.substring(1));
        if (!argument.equals("cpus")) return argument;
        return Files.readString(Path.of("/proc/self/status")).replaceAll("(?s).*Cpus_allowed_list:\\s*(\\S+).*", "$1");
    }
}
