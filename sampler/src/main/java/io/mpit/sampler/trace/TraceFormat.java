package io.mpit.sampler.trace;

import io.mpit.sampler.RankFiles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/**
 * The layout of a trace file, and its limits.
 *
 * <pre>
 * file    = "MPITRACE" version:u32 block...                  u32 is little-endian
 * block   = length:u32 ~length:u32 crc32c:u32 record...      no record spans two blocks
 * record  = 0 job:s jobId:s rank:u size:u pid:u host:s clock:s startNanos:z startEpochNanos:u    first
 *         | 1 name:s count:u (name:s kind:u)...              defines the next event type
 *         | 2 slot:u text:s                                  fills a slot of the table of texts
 *         | 3 id:u name:slot                                 the thread of the events that follow
 *         | 4 time:z finalized:u                             last; a file without it was cut short
 *         | 8+type time:z changed:u value:z...               an event
 * </pre>
 *
 * {@code u} is a LEB128 varint, {@code z} a zigzag one, and {@code s} a {@code u} length and UTF-8. A time is the
 * difference from the time before it. Bit <i>i</i> of {@code changed} says that field <i>i</i> differs from the
 * previous event of the type, and only those differences follow.
 */
public final class TraceFormat {
    /** The most ranks that a traced job may have. */
    public static final int MAX_RANKS = 1 << 16;

    /** The ending of a trace file's name. */
    public static final String SUFFIX = ".trace";

    static final int VERSION = 1;
    static final String MAGIC = "MPITRACE";
    static final int PREAMBLE_BYTES = 12;
    static final int BLOCK_HEADER_BYTES = 12;
    static final int MAX_BLOCK_BYTES = 32 * 1024;

    static final int HEADER = 0;
    static final int TYPE = 1;
    static final int TEXT = 2;
    static final int THREAD = 3;
    static final int END = 4;
    static final int FIRST_EVENT = 8;

    static final int MAX_TYPES = 4096;
    static final int MAX_FIELDS = 32;
    static final int TEXT_SLOTS = 4096;
    static final int MAX_TEXT_CHARS = 256;
    static final int MAX_TEXT_BYTES = 3 * MAX_TEXT_CHARS;
    static final int MAX_VARINT_BYTES = 10;

    /** About two years. It keeps the sums that readers make of times far from overflow. */
    static final long MAX_NANOS = 1L << 56;

    static final VarHandle U32 = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private TraceFormat() {}

    /** Returns the file of a rank in a trace directory. */
    public static Path file(Path directory, int rank) {
        return RankFiles.path(directory, rank, SUFFIX);
    }

    static int checksum(byte[] bytes, int offset, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, offset, length);
        return (int) crc.getValue();
    }
}
