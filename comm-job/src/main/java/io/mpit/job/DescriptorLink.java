package io.mpit.job;

import io.mpit.job.os.InheritedSocket;
import java.io.IOException;
import java.nio.ByteBuffer;

/** The link that a cluster's launcher opens for a rank and names in {@code PMI_FD}. */
final class DescriptorLink extends PmiLink {
    private final int descriptor;
    private final InheritedSocket socket;

    DescriptorLink(int descriptor) {
        this.descriptor = descriptor;
        socket = new InheritedSocket(descriptor);
    }

    @Override
    boolean read(ByteBuffer into) throws IOException {
        return socket.read(into) > 0;
    }

    @Override
    void write(ByteBuffer from) throws IOException {
        ByteBuffer direct = ByteBuffer.allocateDirect(from.remaining());
        try {
            int count = socket.write(direct.put(from.duplicate()).flip());
            from.position(from.position() + count);
        } catch (IOException e) {
            throw new IOException(
                    "PMI_FD=" + descriptor + " is not open to it (" + e.getMessage()
                            + "); whatever stands between the launcher and the JVM must keep that descriptor open",
                    e);
        }
    }

    @Override
    void close() {
        // The descriptor is the launcher's, and goes with the process.
    }
}
