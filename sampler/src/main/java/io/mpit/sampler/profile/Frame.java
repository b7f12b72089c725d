package io.mpit.sampler.profile;

import java.util.List;

/**
 * One level of a call stack.
 *
 * @param method the class's full name, a dot and the method's name
 * @param file the source file, or empty if the class does not say
 * @param line the source line, or 0 if the class does not say
 * @param platform whether the code is the JDK's and not the program's
 */
public record Frame(String method, String file, int line, boolean platform) {
    /** Returns the program's own innermost line in a thread's stack, as a stack trace shows it, or "" if none is. */
    public static String siteOf(StackTraceElement[] trace) {
        List<Frame> site = CallStack.of(trace).siteOnly().frames();
        return site.isEmpty()
                ? ""
                : site.getFirst().method() + "(" + site.getFirst().location() + ")";
    }

    /** Returns {@code Solver.java:42}, or as much of that as is known, or else the method. */
    public String location() {
        if (file.isEmpty()) return method;
        return line > 0 ? file + ":" + line : file;
    }
}
