package io.mpit.examples.keyvalue;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mpit.transport.Link;
import io.mpit.transport.RawMemory;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** A request or a reply is one frame of words, with a zero byte between them. */
final class Frames {
    static final String OK = "ok";
    static final String ERROR = "error";

    private static final String SEPARATOR = "\0";

    private Frames() {}

    /** Returns false if the link is full or closed, and throws if the words do not fit one of its frames. */
    static boolean send(Link link, List<String> words) {
        return link.send(MemorySegment.ofArray(String.join(SEPARATOR, words).getBytes(UTF_8)));
    }

    static List<String> read(long address, int bytes) {
        byte[] frame = RawMemory.ALL.asSlice(address, bytes).toArray(JAVA_BYTE);
        return List.of(new String(frame, UTF_8).split(SEPARATOR, -1));
    }
}
