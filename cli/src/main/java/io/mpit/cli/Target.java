package io.mpit.cli;

import io.mpit.ErrorCode;
import io.mpit.Mpit;
import io.mpit.MpitException;
import io.mpit.Pages;
import io.mpit.analysis.live.WatchedJob;
import io.mpit.analysis.live.WatchedProcess;
import io.mpit.analysis.live.Watchlist;
import io.mpit.analysis.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that say which job or process a command is about. */
final class Target {
    static final String DESCRIPTION = "With one live job on this machine, the target can be left out.";

    private static final int MOST_JOBS_NAMED = 8;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = "--job", paramLabel = "NAME", description = "The job of this name or id.")
    private @Nullable String job;

    @Option(names = "--rank", paramLabel = "R", description = "Only this rank of it.")
    private @Nullable Integer rank;

    @Option(names = "--pid", paramLabel = "P", description = "The process with this id.")
    private @Nullable Long pid;

    @Option(
            names = "--page",
            paramLabel = "FILE|DIR",
            description = "Reads these pages, such as a snapshot, and not this machine's. Repeatable.")
    private final List<Path> pages = new ArrayList<>();

    @Option(
            names = "--jmx",
            paramLabel = "URL",
            description = "Reads the process behind this JMX URL, or HOST:PORT. Repeatable.")
    private final List<String> urls = new ArrayList<>();

    @Option(names = JmxAccess.OPTION, paramLabel = "FILE", description = JmxAccess.OPTION_DESCRIPTION)
    private @Nullable Path passwordFile;

    private boolean unreachable;

    boolean isGiven() {
        return job != null || rank != null || pid != null || !isThisMachine();
    }

    /** Whether some of the processes that were named could not be reached. */
    boolean missedSome() {
        return unreachable;
    }

    /** Everything that the target's processes may be among. */
    Watchlist open() throws IOException {
        Watchlist watchlist = new Watchlist(this::say);
        if (isThisMachine()) watchlist.addFolder(Pages.directory());
        for (Path page : pages) {
            if (Files.isDirectory(page)) {
                watchlist.addFolder(page);
            } else {
                watchlist.addPage(Pages.describe(page));
            }
        }
        List<MpitException> failures = new ArrayList<>();
        for (String url : urls) {
            try {
                watchlist.addConnection(url, JmxAccess.connect(url, passwordFile));
            } catch (MpitException failure) {
                failures.add(failure);
            }
        }
        if (pages.isEmpty() && !failures.isEmpty() && failures.size() == urls.size()) throw failures.getFirst();
        for (MpitException failure : failures) watchlist.warn(failure);
        unreachable = !failures.isEmpty();
        return watchlist;
    }

    /** Every job that fits; if a job, rank or process was named, at least one. */
    List<WatchedJob> jobs(Watchlist watchlist) {
        List<WatchedJob> all = watchlist.look();
        List<WatchedJob> fitting = new ArrayList<>();
        for (WatchedJob candidate : all) {
            if (includes(candidate)) fitting.add(candidate);
        }
        if (!fitting.isEmpty() || (job == null && pid == null)) return fitting;
        if (job == null && pid != null && isThisMachine()) {
            // This fails, and knows best why.
            Mpit.attach(pid).close();
        }
        String wanted = (job == null ? "" : " named '" + job + "'") + (pid == null ? "" : " with process " + pid);
        throw new IllegalArgumentException(
                "no job" + wanted + " in " + where() + (all.isEmpty() ? "" : "; there is " + names(all)));
    }

    /** The one job that is meant: the only live one that fits, or else the last to have ended. */
    WatchedJob job(Watchlist watchlist) {
        List<WatchedJob> fitting = jobs(watchlist);
        if (fitting.isEmpty()) throw new MpitException(ErrorCode.CANNOT_INIT, "no job in " + where());
        List<WatchedJob> alive = new ArrayList<>();
        for (WatchedJob candidate : fitting) {
            if (candidate.isAlive()) alive.add(candidate);
        }
        if (alive.size() == 1) return alive.getFirst();
        boolean named = job != null || pid != null;
        if (alive.size() > 1) {
            throw new IllegalArgumentException("several jobs are live; choose one with --job: " + names(alive));
        }
        if (!named && fitting.size() > 1) {
            throw new IllegalArgumentException(
                    "no job is live; choose one that has ended with --job: " + names(fitting));
        }
        if (!named && isThisMachine()) say("no job is live; reading " + names(fitting) + ", which has ended");
        return fitting.getLast();
    }

    /** The job's processes that are meant, and at least one. It tells of ranks that are meant and cannot be seen. */
    List<WatchedProcess> processes(WatchedJob of) {
        List<WatchedProcess> meant = visible(of);
        if (rank == null && pid == null && isThisMachine() && !of.unseen().isEmpty()) say(cannotSee(of, of.unseen()));
        if (!meant.isEmpty()) return meant;
        if (rank != null && of.unseen().contains(rank)) {
            throw new MpitException(ErrorCode.CANNOT_INIT, cannotSee(of, List.of(rank)));
        }
        throw new IllegalArgumentException(
                pid == null
                        ? "job " + of.name() + " has " + Words.plural(of.size(), "rank") + ", so no rank " + rank
                        : "process " + pid + " is not rank " + rank);
    }

    /** The job's processes that are meant, if any. */
    List<WatchedProcess> visible(WatchedJob of) {
        List<WatchedProcess> meant = new ArrayList<>();
        for (WatchedProcess process : of.processes()) {
            if ((rank == null || rank == process.rank()) && hasPid(process)) meant.add(process);
        }
        return meant;
    }

    /** Whether the user has narrowed the target to one process. */
    boolean isOneProcess() {
        return rank != null || pid != null;
    }

    /** Whether the options can only ever mean one process. */
    boolean namesOneProcess() {
        return isOneProcess()
                || (pages.size() + urls.size() == 1 && (pages.isEmpty() || !Files.isDirectory(pages.getFirst())));
    }

    boolean includes(WatchedJob candidate) {
        if (job != null && !job.equals(candidate.name()) && !job.equals(candidate.id())) return false;
        for (WatchedProcess process : candidate.processes()) {
            if (hasPid(process)) return true;
        }
        return false;
    }

    String where() {
        if (isThisMachine()) return Pages.directory().toString();
        StringJoiner places = new StringJoiner(", ");
        for (Path page : pages) places.add(page.toString());
        for (String url : urls) places.add(url);
        return places.toString();
    }

    private boolean hasPid(WatchedProcess process) {
        return pid == null || pid == process.info().pid();
    }

    private boolean isThisMachine() {
        return pages.isEmpty() && urls.isEmpty();
    }

    private String cannotSee(WatchedJob of, List<Integer> ranks) {
        return "cannot see " + Words.ranks(ranks) + " of job " + of.name() + ": no page in " + where()
                + " (on another node, not started, ended, or the file was deleted)";
    }

    private void say(String message) {
        Failures.say(command.commandLine(), message);
    }

    private static String names(List<WatchedJob> jobs) {
        StringJoiner names = new StringJoiner(", ");
        for (WatchedJob one : jobs.reversed().subList(0, Math.min(jobs.size(), MOST_JOBS_NAMED))) {
            names.add(one.name() + " (" + one.id() + ")");
        }
        return names + (jobs.size() > MOST_JOBS_NAMED ? " and more" : "");
    }
}
