package io.mpit.core;

import io.mpit.testing.Fuzzing;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FrameFuzzTest {
    private static final ByteBuffer MIRROR = ByteBuffer.allocate(0);

    @Test
    void noFrameBreaksARank(@TempDir Path folder) throws IOException {
        Stream<byte[]> messages = Stream.of(
                input(frame(Wire.EAGER, 0, Wire.EAGER_BYTES, 8), MIRROR, MIRROR, MIRROR),
                input(announce(1, 7), data(7, 10, 190), data(7, 200, 100)),
                input(announce(1, 7), announce(2, 7)),
                input(announce(5, 7), announce(2, 8), control(Wire.CANCEL, 0, 0), MIRROR));
        Stream<byte[]> controls = IntStream.rangeClosed(Wire.GRANT, Wire.FAILED)
                .mapToObj(kind -> input(announce(1, 0), control(kind, 0, 100), control(kind, 1, 8), MIRROR));

        Fuzzing.run(
                FrameFuzzTarget.class, folder, Stream.concat(messages, controls).toList());
    }

    private static ByteBuffer announce(int tag, int id) {
        return frame(Wire.ANNOUNCE, Wire.WANTS_REPLY, Wire.FIRST_LINE_BYTES, 10)
                .putInt(Wire.TAG, tag)
                .putLong(Wire.TOTAL, FrameFuzzTarget.LONG_MESSAGE)
                .putInt(Wire.PUSHED, 10)
                .putInt(Wire.ANNOUNCED_ID, id);
    }

    private static ByteBuffer data(int id, long position, int bytes) {
        return frame(Wire.DATA, 0, Wire.FIRST_LINE_BYTES, bytes)
                .putInt(Wire.ID, id)
                .putLong(Wire.POSITION, position);
    }

    private static ByteBuffer control(int kind, int id, long amount) {
        return frame(kind, 0, Wire.CONTROL_BYTES, 0).putInt(Wire.ID, id).putLong(Wire.AMOUNT, amount);
    }

    private static ByteBuffer frame(int kind, int flags, int headerBytes, int dataBytes) {
        byte[] bytes = new byte[headerBytes + dataBytes];
        Arrays.fill(bytes, headerBytes, bytes.length, (byte) 1);
        return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).putInt(0, Wire.head(kind, flags, headerBytes));
    }

    private static byte[] input(ByteBuffer... frames) {
        ByteArrayOutputStream input = new ByteArrayOutputStream();
        for (ByteBuffer frame : frames) {
            input.write(frame.capacity());
            for (int at = 0; at < frame.capacity(); at++) input.write(frame.get(at));
        }
        return input.toByteArray();
    }
}
