package io.mpit.provider;

import static java.util.Objects.requireNonNull;

import io.mpit.ErrorCode;
import io.mpit.Mpit;
import io.mpit.MpitException;
import io.mpit.Tool;
import io.mpit.ToolContext;
import io.mpit.spi.Identity;
import io.mpit.spi.Names;
import io.mpit.spi.Warnings;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs the tools that the cvar {@code tools} names. A runtime calls {@link #start}, {@link #initialized} and
 * {@link #finalizing}; if the process ends before the last, a shutdown hook tells the tools. No tool's failure gets out.
 */
public final class ToolHost {
    /** The runtime's own collectives over all ranks, neither counted nor traced. Used only if there are tools. */
    public interface Exchange {
        /** On rank 0 every rank's bytes, in rank order; elsewhere an empty list. */
        List<byte[]> gather(byte[] bytes);

        /** The sum of all ranks' values, on every rank. */
        long sum(long value);
    }

    private enum Phase {
        START,
        INIT,
        FINALIZE,
        EXIT
    }

    private final List<Tool> tools;
    private final Map<String, String> options;
    private final @Nullable Mpit mpit;
    private final Context context = new Context();
    private int rank = Identity.current().rank();
    private int size = Identity.current().size();
    private @Nullable Exchange exchange;
    private volatile @Nullable Thread gatherer;

    /** The tools that have yet to hear of the end, so that each hears of it once. */
    private final Deque<Tool> unfinished = new ArrayDeque<>();

    private ToolHost(List<Tool> tools) {
        this.tools = tools;
        this.options = parseOptions(Builtins.TOOL_OPTIONS.get());
        this.mpit = tools.isEmpty() ? null : Mpit.open();
    }

    /**
     * Loads the tools, then checks all settings ({@link Settings#check()}), since tools may declare cvars, then tells the
     * tools of the start. Call it first thing in {@code Init}.
     *
     * @throws MpitException in one line, for a tool that cannot be found or a bad setting
     */
    public static ToolHost start() {
        List<Tool> tools = new ArrayList<>();
        for (String name : new LinkedHashSet<>(split(Builtins.TOOL_CLASSES.get()))) {
            tools.add(load(name));
        }
        Settings.check();
        Builtins.TOOL_CLASSES.freeze("the tools have been loaded");
        Builtins.TOOL_OPTIONS.freeze("the tools have been loaded");
        ToolHost host = new ToolHost(tools);
        if (!tools.isEmpty()) {
            host.unfinished.addAll(tools);
            try {
                Runtime.getRuntime().addShutdownHook(new Thread(host::exiting, "mpit-tools-exit"));
            } catch (IllegalStateException endedDuringInit) {
                // The tools have gathered nothing that could be lost.
            }
            for (Tool tool : tools) {
                host.tell(tool, Phase.START);
            }
        }
        return host;
    }

    /** Call it at the end of {@code Init}, on every rank. */
    public void initialized(int worldRank, int worldSize, Exchange collectives) {
        rank = worldRank;
        size = worldSize;
        exchange = collectives;
        for (Tool tool : tools) {
            tellAllRanks(tool, Phase.INIT);
        }
    }

    /** Call it at the beginning of {@code Finalize}, on every rank. */
    public void finalizing() {
        for (Tool tool = nextUnfinished(); tool != null; tool = nextUnfinished()) {
            tellAllRanks(tool, Phase.FINALIZE);
        }
        try {
            if (mpit != null) {
                mpit.close();
            }
        } catch (MpitException closedByATool) {
            // That has done what was to be done here.
        }
    }

    /** Call it before halting the JVM, which runs no shutdown hook. Tools that have heard of the end hear nothing. */
    public void exiting() {
        // A second caller waits here, so that it does not halt the JVM under a tool that is saving.
        synchronized (context) {
            for (Tool tool = nextUnfinished(); tool != null; tool = nextUnfinished()) {
                tell(tool, Phase.EXIT);
            }
        }
    }

    private synchronized @Nullable Tool nextUnfinished() {
        return unfinished.poll();
    }

    /**
     * Before each gather, and once more when the tool returns, the ranks count how many of them want to gather. So a tool
     * that fails on one rank makes the others' gathers fail, where they would otherwise wait for ever.
     */
    private void tellAllRanks(Tool tool, Phase phase) {
        gatherer = Thread.currentThread();
        tell(tool, phase);
        gatherer = null;
        try {
            long wanting;
            do {
                wanting = exchange == null ? 0 : exchange.sum(0);
            } while (wanting > 0);
        } catch (RuntimeException e) {
            // A peer has died. The runtime's own next step reports that; the other tools still get to save their work.
            exchange = null;
        }
    }

    private void tell(Tool tool, Phase phase) {
        try {
            switch (phase) {
                case START -> tool.onStart(context);
                case INIT -> tool.onInit(context);
                case FINALIZE -> tool.onFinalize(context);
                case EXIT -> tool.onExit(context);
            }
        } catch (Throwable e) {
            Warnings.failed("tool " + tool.getClass().getName(), e);
        }
    }

    private static Tool load(String name) {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        String problem;
        try {
            Class<?> found = Class.forName(name, true, loader == null ? ToolHost.class.getClassLoader() : loader);
            if (Tool.class.isAssignableFrom(found)) {
                return found.asSubclass(Tool.class).getConstructor().newInstance();
            }
            problem = "does not implement io.mpit.Tool";
        } catch (ClassNotFoundException e) {
            problem = "is not on the class path";
        } catch (InvocationTargetException | ExceptionInInitializerError e) {
            Warnings.failed("tool " + name, Objects.requireNonNullElse(e.getCause(), e));
            // It still takes its turn, to keep this rank in step with those on which it was made.
            return new Tool() {};
        } catch (ReflectiveOperationException e) {
            problem = "must be a public class with a public constructor that takes no arguments";
        } catch (LinkageError e) {
            problem = "cannot be loaded: " + e;
        }
        throw new MpitException(ErrorCode.INVALID, "tool " + Names.quote(name) + " " + problem);
    }

    private static Map<String, String> parseOptions(String text) {
        Map<String, String> parsed = new LinkedHashMap<>();
        for (String option : split(text)) {
            int equals = option.indexOf('=');
            parsed.put(
                    equals < 0 ? option : option.substring(0, equals).strip(),
                    equals < 0 ? "true" : option.substring(equals + 1).strip());
        }
        return Collections.unmodifiableMap(parsed);
    }

    private static List<String> split(String text) {
        List<String> parts = new ArrayList<>();
        for (String part : text.split(",", -1)) {
            if (!part.isBlank()) {
                parts.add(part.strip());
            }
        }
        return parts;
    }

    private final class Context implements ToolContext {
        @Override
        public Mpit mpit() {
            return requireNonNull(mpit);
        }

        @Override
        public int rank() {
            return rank;
        }

        @Override
        public int size() {
            return size;
        }

        @Override
        public Map<String, String> options() {
            return options;
        }

        @Override
        public List<byte[]> gather(byte[] bytes) {
            Exchange ranks = exchange;
            if (ranks == null || !Thread.currentThread().equals(gatherer)) {
                throw new MpitException(
                        ErrorCode.NOT_ACCESSIBLE,
                        "gather works only in onInit and onFinalize, while all ranks are alive");
            }
            requireNonNull(bytes);
            long wanting = ranks.sum(1);
            if (wanting != size) {
                throw new MpitException(
                        ErrorCode.NOT_ACCESSIBLE, "only " + wanting + " of " + size + " ranks called gather");
            }
            return ranks.gather(bytes);
        }
    }
}
