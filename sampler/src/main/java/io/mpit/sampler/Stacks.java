package io.mpit.sampler;

/** Tells the library's part of a stack from the program's. */
public final class Stacks {
    private static final String MPI_PACKAGE = "mpi.";

    private Stacks() {}

    /** The index of the outermost frame that is the library's, or -1. The frame after it made the call. */
    public static int libraryEntry(StackTraceElement[] innermostFirst) {
        int entry = innermostFirst.length - 1;
        while (entry >= 0 && !isLibrary(innermostFirst[entry].getClassName())) entry--;
        return entry;
    }

    /** A package below {@code mpi}, such as {@code mpi.examples}, is the program's. */
    private static boolean isLibrary(String className) {
        return className.startsWith(MPI_PACKAGE)
                ? className.indexOf('.', MPI_PACKAGE.length()) < 0
                : className.startsWith("io.mpit.core.");
    }
}
