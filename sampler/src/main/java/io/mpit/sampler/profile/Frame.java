package io.mpit.sampler.profile;

/**
 * One level of a call stack.
 *
 * @param method the class's full name, a dot and the method's name
 * @param file the source file, or empty if the class does not say
 * @param line the source line, or 0 if the class does not say
 * @param platform whether the code is the JDK's and not the program's
 */
public record Frame(String method, String file, int line, boolean platform) {
    /** Returns {@code Solver.java:42}, or as much of that as is known, or else the method. */
    public String location() {
        if (file.isEmpty()) return method;
        return line > 0 ? file + ":" + line : file;
    }
}
