package io.mpit.system.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Method;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/**
 * A program that runs the {@link Check} methods of the subclasses named in its arguments, on every rank and under {@code
 * ERRORS_RETURN}. Rank 0 prints each one's name once all ranks have passed it; the first failure ends the job.
 */
public abstract class Checks {
    /** Marks a method that all ranks run together. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    @interface Check {}

    final Intracomm world = MPI.COMM_WORLD;
    final int rank;
    final int size;

    /** With an even number of ranks, the other one of this rank's pair. */
    final int partner;

    final int next;
    final int previous;

    Checks() {
        try {
            rank = world.getRank();
            size = world.getSize();
        } catch (MPIException e) {
            throw new AssertionError(e);
        }
        partner = rank ^ 1;
        next = (rank + 1) % size;
        previous = (rank + size - 1) % size;
    }

    public static void main(String[] args) throws Exception {
        MPI.InitThread(args, MPI.THREAD_MULTIPLE);
        MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
        for (String name : args) {
            var checks = Class.forName(name)
                    .asSubclass(Checks.class)
                    .getDeclaredConstructor()
                    .newInstance();
            for (Method check : checksOf(checks.getClass())) {
                check.invoke(checks);
                MPI.COMM_WORLD.barrier();
                if (checks.rank == 0) System.out.println(nameOf(check));
            }
        }
        MPI.Finalize();
    }

    static List<Method> checksOf(Class<?> type) {
        return Arrays.stream(type.getDeclaredMethods())
                .filter(method -> method.isAnnotationPresent(Check.class))
                .sorted(Comparator.comparing(Method::getName))
                .toList();
    }

    static String nameOf(Method check) {
        return check.getDeclaringClass().getSimpleName() + "." + check.getName();
    }

    /** Asserts that a call throws an error of some class, and returns its message. */
    static String fails(int errorClass, ThrowingCallable call) {
        Throwable thrown = catchThrowable(call);
        assertThat(thrown).isInstanceOf(MPIException.class);
        MPIException error = (MPIException) thrown;
        assertThat(error.getErrorClass()).as(error.getMessage()).isEqualTo(errorClass);
        assertThat(error.getErrorCode()).isEqualTo(errorClass);
        return error.getMessage();
    }

    static int[] ints(int length, IntUnaryOperator valueAt) {
        return IntStream.range(0, length).map(valueAt).toArray();
    }

    static IntBuffer direct(int... values) {
        return MPI.newIntBuffer(values.length).put(0, values);
    }

    static int[] contents(IntBuffer buffer) {
        return ints(buffer.capacity(), buffer::get);
    }
}
