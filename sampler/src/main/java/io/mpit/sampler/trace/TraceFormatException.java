package io.mpit.sampler.trace;

import java.io.IOException;
import java.nio.file.Path;

/** A file or directory is not a trace that this version can read. The message is one line and names it. */
public final class TraceFormatException extends IOException {
    private static final long serialVersionUID = 1L;

    /** The problem continues a sentence that begins with the path. */
    public TraceFormatException(Path path, String problem) {
        super(path + " " + problem);
    }
}
