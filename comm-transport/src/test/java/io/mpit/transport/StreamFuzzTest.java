package io.mpit.transport;

import io.mpit.testing.Fuzzing;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StreamFuzzTest {
    @Test
    void noBytesOnASocketBreakItsReader(@TempDir Path folder) throws IOException {
        Handshake handshake = new Handshake(new byte[16]);
        byte[] hello = handshake.hello("server", handshake.challenge(), new Handshake.Hello("client", 1, 0, 2));

        Fuzzing.run(StreamFuzzTarget.class, folder, List.of(hello, frames(0, 1, 56, 300), frames(20_000, 9_000, 3)));
    }

    private static byte[] frames(int... lengths) {
        int total = 0;
        for (int length : lengths) total += TcpBuffer.PREFIX_BYTES + length;
        ByteBuffer stream = ByteBuffer.allocate(total).order(ByteOrder.nativeOrder());
        new Random(1).nextBytes(stream.array());
        for (int length : lengths) stream.putInt(length).position(stream.position() + Integer.BYTES + length);
        return stream.array();
    }
}
