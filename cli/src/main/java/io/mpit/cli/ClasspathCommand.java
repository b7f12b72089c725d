package io.mpit.cli;

import picocli.CommandLine.Command;

/** {@code mpit classpath}. */
@Command(name = "classpath", description = "Prints the class path that programs and tools compile against.")
final class ClasspathCommand implements Runnable {
    @Override
    public void run() {
        System.out.println(Installation.rankRuntime().classPath());
    }
}
