package io.mpit.benchmarks;

import static mpi.MPI.BYTE;
import static mpi.MPI.COMM_WORLD;

import io.mpit.provider.Emitter;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeModel;
import java.lang.classfile.MethodTransform;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.Locale;
import java.util.Objects;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import mpi.MPI;
import mpi.MPIException;

/**
 * What events cost a message when nobody subscribes. JVMs take turns to send themselves 8-byte messages: one as built,
 * and one whose {@link Emitter#enabled} is a constant, so that the JIT removes all code for events. It prints the fastest
 * and slowest JVM of each kind, in nanoseconds per message.
 */
public final class SilentEventWorkloads {
    private static final int ROUNDS = 5;
    private static final int BATCHES = 300;
    private static final int MESSAGES_PER_BATCH = 10_000;

    private SilentEventWorkloads() {}

    public static void main(String[] args) throws IOException {
        String classPath = System.getProperty("java.class.path");
        Path patch = Files.createTempFile("without-events", ".jar");
        DoubleSummaryStatistics silent = new DoubleSummaryStatistics();
        DoubleSummaryStatistics removed = new DoubleSummaryStatistics();
        try {
            writeEmitterThatIsNeverEnabled(patch);
            for (int round = 0; round < ROUNDS; round++) {
                silent.accept(measureInNewJvm(classPath));
                removed.accept(measureInNewJvm(patch + File.pathSeparator + classPath));
            }
        } finally {
            Files.delete(patch);
        }
        print("self_no_subscriber", silent);
        print("self_without_events", removed);
    }

    private static void print(String name, DoubleSummaryStatistics nanos) {
        System.out.printf(Locale.ROOT, "%s %.1f%n%s_slowest %.1f%n", name, nanos.getMin(), name, nanos.getMax());
    }

    private static void writeEmitterThatIsNeverEnabled(Path jar) throws IOException {
        String name = Emitter.class.getName().replace('.', '/') + ".class";
        MethodTransform returnFalse = (method, element) -> {
            if (element instanceof CodeModel) {
                method.withCode(code -> code.iconst_0().ireturn());
            } else method.with(element);
        };
        ClassTransform neverEnabled =
                ClassTransform.transformingMethods(method -> method.methodName().equalsString("enabled"), returnFalse);
        try (InputStream in = Objects.requireNonNull(Emitter.class.getResourceAsStream("/" + name));
                JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new JarEntry(name));
            out.write(ClassFile.of().transformClass(ClassFile.of().parse(in.readAllBytes()), neverEnabled));
        }
    }

    private static double measureInNewJvm(String classPath) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java, "--enable-native-access=ALL-UNNAMED", "-cp", classPath, Loop.class.getName())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (BufferedReader out = process.inputReader()) {
            return Double.parseDouble(out.readAllAsString());
        }
    }

    /** A job of one, which prints its best batch. */
    static final class Loop {
        private Loop() {}

        public static void main(String[] args) throws MPIException {
            MPI.Init(args);
            ByteBuffer data = MPI.newByteBuffer(Long.BYTES);
            long best = Long.MAX_VALUE;
            for (int batch = 0; batch < BATCHES; batch++) best = Math.min(best, nanosOfBatch(data));
            MPI.Finalize();
            System.out.println((double) best / MESSAGES_PER_BATCH);
        }

        private static long nanosOfBatch(ByteBuffer data) throws MPIException {
            long start = System.nanoTime();
            for (int i = 0; i < MESSAGES_PER_BATCH; i++) {
                COMM_WORLD.send(data, Long.BYTES, BYTE, 0, 0);
                COMM_WORLD.recv(data, Long.BYTES, BYTE, 0, 0);
            }
            return System.nanoTime() - start;
        }
    }
}
