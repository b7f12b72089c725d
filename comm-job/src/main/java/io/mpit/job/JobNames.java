package io.mpit.job;

/** Names a job after its program. */
public final class JobNames {
    private JobNames() {}

    /** {@code Solver} for {@code org.acme.Solver}, {@code src/Solver.java} and {@code lib/Solver.jar}. */
    public static String of(String program) {
        String last = program.substring(program.lastIndexOf('/') + 1);
        int dot = last.lastIndexOf('.');
        String name =
                last.endsWith(".jar") || last.endsWith(".java") ? last.substring(0, dot) : last.substring(dot + 1);
        return name.isEmpty() ? "java" : name;
    }
}
