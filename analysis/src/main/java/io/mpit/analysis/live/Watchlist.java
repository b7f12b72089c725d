package io.mpit.analysis.live;

import io.mpit.Mpit;
import io.mpit.MpitException;
import io.mpit.PageInfo;
import io.mpit.Pages;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows processes as they come and go, and keeps their pages open from one look to the next.
 *
 * <pre>{@code
 * try (Watchlist watchlist = new Watchlist(System.err::println)) {
 *     watchlist.addFolder(Pages.directory());
 *     for (WatchedJob job : watchlist.look()) System.out.println(job.name());
 * }
 * }</pre>
 */
public final class Watchlist implements AutoCloseable {
    private final Consumer<String> warnings;
    private final Set<String> warned = new HashSet<>();
    private final List<Folder> folders = new ArrayList<>();
    private final List<WatchedProcess> named = new ArrayList<>();
    private boolean lookedBefore;

    /** @param warnings is told once of each process that cannot be read */
    public Watchlist(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    /** Follows the pages in a folder, which need not exist yet. */
    public void addFolder(Path folder) {
        folders.add(new Folder(folder));
    }

    public void addPage(PageInfo page) {
        named.add(new WatchedProcess(page));
    }

    /** Follows a process that is reached through JMX, and closes the connection in the end. */
    public void addConnection(String url, Mpit connected) {
        named.add(new WatchedProcess(url, connected));
    }

    /** The jobs as they are now, oldest first. */
    public List<WatchedJob> look() {
        List<WatchedProcess> all = new ArrayList<>();
        for (WatchedProcess process : named) {
            if (!lookedBefore || refresh(process)) all.add(process);
        }
        lookedBefore = true;
        for (Folder folder : folders) all.addAll(folder.look());
        return WatchedJob.of(all);
    }

    /** The same job as it is now; empty once its pages have gone. */
    public Optional<WatchedJob> lookAgain(WatchedJob job) {
        return look().stream().filter(now -> now.id().equals(job.id())).findFirst();
    }

    /** Reports a process that cannot be read, unless the same has been reported already. */
    public void warn(MpitException unreadable) {
        String message = String.valueOf(unreadable.getMessage());
        if (warned.add(message)) warnings.accept(message);
    }

    @Override
    public void close() {
        for (WatchedProcess process : named) process.close();
        for (Folder folder : folders) {
            for (WatchedProcess process : folder.processes.values()) process.close();
        }
    }

    private static boolean refresh(WatchedProcess process) {
        try {
            process.refresh();
            return true;
        } catch (MpitException gone) {
            process.close();
            return false;
        }
    }

    private final class Folder {
        private final Path path;
        private final Map<Path, WatchedProcess> processes = new HashMap<>();
        private Set<Path> listed = Set.of();
        private @Nullable Set<String> entries;

        Folder(Path path) {
            this.path = path;
        }

        List<WatchedProcess> look() {
            int known = processes.size();
            processes.values().removeIf(process -> !refresh(process));
            // Listing maps and unmaps every page, so it is done only when files have come or gone.
            String[] names = path.toFile().list();
            Set<String> now = names == null ? Set.of() : Set.copyOf(List.of(names));
            if (!now.equals(entries) || processes.size() < known) list();
            entries = now;
            dropEnded();
            return List.copyOf(processes.values());
        }

        private void list() {
            listed = new HashSet<>();
            for (PageInfo page : Pages.list(path, Watchlist.this::warn)) {
                listed.add(page.path());
                processes.putIfAbsent(page.path(), new WatchedProcess(page));
            }
        }

        /** An open page outlasts its file, so a running process stays in view if a cleaner deletes that. */
        private void dropEnded() {
            Iterator<Map.Entry<Path, WatchedProcess>> all = processes.entrySet().iterator();
            while (all.hasNext()) {
                Map.Entry<Path, WatchedProcess> entry = all.next();
                if (listed.contains(entry.getKey()) || entry.getValue().isChanging()) continue;
                entry.getValue().close();
                all.remove();
            }
        }
    }
}
