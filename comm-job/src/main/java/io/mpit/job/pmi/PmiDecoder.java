package io.mpit.job.pmi;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Cuts a stream of bytes into messages, however it arrives. */
public final class PmiDecoder {
    /** The longest line, several times what the longest key and value need. */
    public static final int MAX_LINE_BYTES = 4096;

    private final StringBuilder line = new StringBuilder();

    /** Takes bytes up to the end of the next message, or all of them and returns null if it is not yet whole. */
    public @Nullable PmiMessage next(ByteBuffer bytes) throws PmiException {
        while (bytes.hasRemaining()) {
            char c = (char) Byte.toUnsignedInt(bytes.get());
            if (c == '\n') {
                String whole = line.toString();
                line.setLength(0);
                return PmiMessage.parse(whole);
            }
            if (line.length() == MAX_LINE_BYTES) {
                throw new PmiException("a PMI line is longer than " + MAX_LINE_BYTES + " bytes");
            }
            line.append(c);
        }
        return null;
    }
}
