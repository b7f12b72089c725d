package io.mpit.system.mpi;

import java.lang.reflect.InvocationTargetException;
import java.nio.Buffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import mpi.Comm;
import mpi.MPIException;
import mpi.Request;

/** The three overloads of a collective, so that one check covers them all. */
enum Form {
    BLOCKING,
    STARTED_ON_ARRAYS,
    STARTED_ON_BUFFERS;

    /** Marks an argument as a buffer. Its values may be null. */
    @SuppressWarnings("ArrayRecordComponent") // The call writes into the array.
    record Data(int[] values) {
        static final Data NONE = new Data(null);
    }

    /** Calls a collective by its blocking name, and waits for it. */
    void call(Comm comm, String name, Object... arguments) throws MPIException {
        Class<?>[] types = new Class<?>[arguments.length];
        Object[] actual = arguments.clone();
        // With a Buffer, null is only for what the root alone uses.
        boolean onBuffers = this == STARTED_ON_BUFFERS
                && (name.matches("gatherv?|scatterv?|reduce")
                        || !Arrays.asList(arguments).contains(Data.NONE));
        for (int i = 0; i < actual.length; i++) {
            if (arguments[i] instanceof Data(int[] values)) {
                types[i] = onBuffers ? Buffer.class : Object.class;
                actual[i] = onBuffers && values != null ? Checks.direct(values) : values;
            } else if (arguments[i] == null) {
                types[i] = int[].class;
            } else {
                types[i] = arguments[i] instanceof Integer ? int.class : arguments[i].getClass();
            }
        }
        String method = this == BLOCKING ? name : "i" + Character.toUpperCase(name.charAt(0)) + name.substring(1);
        try {
            if (comm.getClass().getMethod(method, types).invoke(comm, actual) instanceof Request request) {
                request.waitFor();
            }
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof MPIException error) throw error;
            throw new LinkageError(method, e);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(method, e);
        }
        for (int i = 0; i < actual.length; i++) {
            if (actual[i] instanceof IntBuffer buffer) buffer.get(0, ((Data) arguments[i]).values);
        }
    }
}
