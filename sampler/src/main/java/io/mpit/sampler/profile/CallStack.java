package io.mpit.sampler.profile;

import io.mpit.sampler.Stacks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The program's part of a thread's stack, and the library call that it is in. */
final class CallStack {
    static final CallStack NONE = new CallStack(null, new StackTraceElement[0]);

    private static final int MOST_FRAMES = 64;
    private static final String[] TOOL_INTERFACE = {
        "io.mpit.Mpit", "io.mpit.Region", "io.mpit.provider.", "io.mpit.spi.", "io.mpit.impl.", "io.mpit.sampler."
    };

    /** Such as {@code Comm.recv}; null outside the library. */
    private final @Nullable String call;

    /** Innermost first. */
    private final StackTraceElement[] frames;

    private final int hash;

    private CallStack(@Nullable String call, StackTraceElement[] frames) {
        this.call = call;
        this.frames = frames;
        hash = 31 * Arrays.hashCode(frames) + Objects.hashCode(call);
    }

    /** Takes a stack as {@link Thread#getStackTrace} gives it. */
    static CallStack of(StackTraceElement[] trace) {
        // What started the thread, or launched the source file, says nothing about the program.
        int end = trace.length;
        while (end > 0 && isPlatform(trace[end - 1])) end--;
        int entry = Stacks.libraryEntry(trace);
        return new CallStack(
                entry < 0 ? null : shortName(trace[entry]),
                Arrays.copyOfRange(trace, entry + 1, Math.min(end, entry + 1 + MOST_FRAMES)));
    }

    boolean isInLibrary() {
        return call != null;
    }

    String call() {
        return call == null ? "" : call;
    }

    /** Returns the frames, outermost first. */
    List<Frame> frames() {
        List<Frame> list = new ArrayList<>(frames.length);
        for (int i = frames.length - 1; i >= 0; i--) {
            StackTraceElement frame = frames[i];
            list.add(new Frame(
                    frame.getClassName() + "." + frame.getMethodName(),
                    Objects.requireNonNullElse(frame.getFileName(), ""),
                    Math.max(0, frame.getLineNumber()),
                    isPlatform(frame)));
        }
        return list;
    }

    CallStack withoutCall() {
        return new CallStack(null, frames);
    }

    /** Returns this stack cut down to the program's own innermost line. */
    CallStack siteOnly() {
        for (StackTraceElement frame : frames) {
            if (!isPlatform(frame)) return new CallStack(call, new StackTraceElement[] {frame});
        }
        return new CallStack(call, NONE.frames);
    }

    private static String shortName(StackTraceElement frame) {
        String type = frame.getClassName();
        return type.substring(type.lastIndexOf('.') + 1).concat(".").concat(frame.getMethodName());
    }

    private static boolean isPlatform(StackTraceElement frame) {
        String module = frame.getModuleName();
        return (module != null && (module.startsWith("java.") || module.startsWith("jdk."))) || isToolInterface(frame);
    }

    private static boolean isToolInterface(StackTraceElement frame) {
        for (String prefix : TOOL_INTERFACE) {
            if (frame.getClassName().startsWith(prefix)) return true;
        }
        return false;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CallStack that && Objects.equals(call, that.call) && Arrays.equals(frames, that.frames);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
