package io.mpit.cli;

import io.mpit.ErrorCode;
import io.mpit.MpitException;
import io.mpit.PageInfo;
import io.mpit.Pages;
import io.mpit.analysis.live.PageCopies;
import io.mpit.analysis.live.WatchedJob;
import io.mpit.analysis.live.WatchedProcess;
import io.mpit.analysis.live.Watchlist;
import io.mpit.analysis.text.TextTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code mpit snapshot}. */
@Command(
        name = "snapshot",
        sortOptions = false,
        description = {
            "Copies this machine's pages to a folder.",
            "Run it on each node, and 'mpit queues --page DIR' and 'mpit get --page DIR' see the whole job."
        })
final class SnapshotCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DIR", description = "Where to put them. Nodes may share it.")
    @SuppressWarnings("NullAway.Init") // picocli always sets it.
    private Path folder;

    @Mixin
    private final Target target = new Target();

    @Option(names = "--json", description = Json.OPTION_DESCRIPTION)
    private boolean json;

    private record Copy(WatchedJob job, WatchedProcess process, Path file) {}

    @Override
    public Integer call() throws IOException {
        List<Copy> copies = new ArrayList<>();
        boolean whole = true;
        try (Watchlist watchlist = target.open()) {
            for (WatchedJob job : target.jobs(watchlist)) {
                for (WatchedProcess process : target.visible(job)) {
                    PageInfo page = process.page();
                    if (page == null) throw new IllegalArgumentException("a page cannot be copied through JMX");
                    if (copies.isEmpty()) prepareFolder();
                    try {
                        copies.add(new Copy(job, process, PageCopies.save(page, process.liveness(), folder)));
                    } catch (MpitException failure) {
                        watchlist.warn(failure);
                        whole = false;
                    }
                }
            }
        }
        if (copies.isEmpty() && whole) throw new MpitException(ErrorCode.CANNOT_INIT, "no pages in " + target.where());
        if (!copies.isEmpty()) print(copies);
        return whole ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private void prepareFolder() throws IOException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) throw new NotDirectoryException(folder.toString());
        Files.createDirectories(folder);
        if (Files.exists(Pages.directory()) && Files.isSameFile(folder, Pages.directory())) {
            throw new IllegalArgumentException(folder + " holds the live pages; choose another folder");
        }
    }

    private void print(List<Copy> copies) throws IOException {
        if (json) {
            Json.print(writer -> Json.objects(writer, copies, copy -> {
                Json.identify(writer, copy.job());
                Json.identify(writer, copy.process());
                writer.writeStringField("page", copy.file().toString());
            }));
        } else {
            TextTable table = new TextTable().left("JOB").right("RANK").left("COPY");
            for (Copy copy : copies) table.row(copy.job().name(), copy.process().rank(), copy.file());
            Output.print(table);
        }
    }
}
