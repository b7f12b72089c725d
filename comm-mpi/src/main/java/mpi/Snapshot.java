package mpi;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An attribute's value, serialised when it was set. The bytes never leave this process. */
final class Snapshot {
    private final byte[] bytes;

    /** Kept because the program's classes may be out of this package's sight, as under the source launcher. */
    private final Map<String, Class<?>> classes = new HashMap<>();

    Snapshot(@Nullable Object value) throws MPIException {
        var written = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(written) {
            @Override
            protected void annotateClass(Class<?> type) {
                classes.put(type.getName(), type);
            }
        }) {
            out.writeObject(value);
        } catch (IOException e) {
            throw new MPIException(e);
        }
        bytes = written.toByteArray();
    }

    @Nullable
    Object copy() throws MPIException {
        try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes)) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass description) throws IOException, ClassNotFoundException {
                Class<?> known = classes.get(description.getName());
                return known != null ? known : super.resolveClass(description);
            }
        }) {
            return in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new MPIException(e);
        }
    }
}
