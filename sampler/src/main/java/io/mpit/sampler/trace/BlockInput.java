package io.mpit.sampler.trace;

import static io.mpit.sampler.trace.TraceFormat.BLOCK_HEADER_BYTES;
import static io.mpit.sampler.trace.TraceFormat.PREAMBLE_BYTES;
import static io.mpit.sampler.trace.TraceFormat.U32;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The checked blocks of a trace file, and the numbers and strings in them. The file is open only while a block is
 * loaded, so a job of any size can be read under any limit on descriptors.
 */
final class BlockInput {
    private final Path file;
    private final byte[] block = new byte[TraceFormat.MAX_BLOCK_BYTES];
    private long nextBlockOffset = PREAMBLE_BYTES;
    private int position;
    private int limit;
    private boolean cutShort;

    BlockInput(Path file) throws IOException {
        this.file = file;
        byte[] preamble;
        try (InputStream in = Files.newInputStream(file)) {
            preamble = in.readNBytes(PREAMBLE_BYTES);
        }
        if (preamble.length < PREAMBLE_BYTES
                || !new String(preamble, 0, TraceFormat.MAGIC.length(), UTF_8).equals(TraceFormat.MAGIC)) {
            throw new TraceFormatException(file, "is not an mpit trace");
        }
        int version = (int) U32.get(preamble, TraceFormat.MAGIC.length());
        if (version != TraceFormat.VERSION) {
            throw new TraceFormatException(
                    file,
                    "has trace format " + Integer.toUnsignedString(version) + ", and this mpit reads format "
                            + TraceFormat.VERSION);
        }
    }

    /** Returns whether any bytes are left, loading a block if need be. Call it only between records. */
    boolean hasRecord() throws IOException {
        return position < limit || (!cutShort && loadBlock());
    }

    private boolean loadBlock() throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(nextBlockOffset);
            byte[] header = in.readNBytes(BLOCK_HEADER_BYTES);
            if (header.length < BLOCK_HEADER_BYTES) return false;
            int length = (int) U32.get(header, 0);
            int complement = (int) U32.get(header, 4);
            // A machine that loses power can leave zeros where the end of a file was to be.
            if (length == 0 && complement == 0) return false;
            if (length != ~complement || length <= 0 || length > block.length) {
                throw damaged("a block's length is wrong");
            }

            position = 0;
            limit = in.readNBytes(block, 0, length);
            nextBlockOffset += BLOCK_HEADER_BYTES + limit;
            cutShort = limit < length;
            if (!cutShort && TraceFormat.checksum(block, 0, length) != (int) U32.get(header, 8)) {
                throw damaged("a block's checksum is wrong");
            }
            return limit > 0;
        }
    }

    long offset() {
        return nextBlockOffset - limit + position;
    }

    /** Reads an unsigned number, or throws {@link EOFException} where the file was cut short. */
    long unsigned() throws IOException {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            if (position == limit) throw overrun();
            byte next = block[position++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) return value;
        }
        throw damaged("a number is too long");
    }

    long signed() throws IOException {
        long zigzag = unsigned();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    int below(int bound, String what) throws IOException {
        long value = unsigned();
        if (value < 0 || value >= bound) throw damaged(what + " is out of range");
        return (int) value;
    }

    String string() throws IOException {
        int length = below(TraceFormat.MAX_TEXT_BYTES + 1, "a text's length");
        if (length > limit - position) throw overrun();
        position += length;
        return new String(block, position - length, length, UTF_8);
    }

    private IOException overrun() {
        position = limit;
        return cutShort ? new EOFException() : damaged("a record runs past its block");
    }

    TraceFormatException damaged(String problem) {
        return new TraceFormatException(file, "is damaged near byte " + offset() + ": " + problem);
    }
}
