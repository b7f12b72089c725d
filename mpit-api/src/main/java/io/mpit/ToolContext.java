package io.mpit;

import java.util.List;
import java.util.Map;

/** What a {@link Tool} is given. */
public interface ToolContext {
    /** This process, open until the tool's last call has returned. Do not close it. */
    Mpit mpit();

    /** The rank in the job. In {@link Tool#onStart} it is -1 if the launcher has not said yet. */
    int rank();

    int size();

    /** The {@code name=value} pairs of the cvar {@code tool_options}. */
    Map<String, String> options();

    /**
     * Brings each rank's bytes to rank 0, without being counted or traced. Every rank must call it, in
     * {@link Tool#onInit} or {@link Tool#onFinalize}; if one does not, it fails on the others and does not hang.
     *
     * @return on rank 0 the bytes in rank order; elsewhere an empty list
     */
    List<byte[]> gather(byte[] bytes);
}
