package io.mpit.exporters.otf2;

import io.mpit.analysis.trace.Trace;
import io.mpit.analysis.trace.TraceGaps;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collection;
import java.util.function.LongConsumer;

/** Turns a trace into an OTF2 archive. */
public final class Otf2Export {
    private static final String NAME = "traces";
    private static final byte FILE_MODE_WRITE = 0;
    private static final byte SUBSTRATE_POSIX = 1;
    private static final byte COMPRESSION_NONE = 1;
    private static final long EVENT_CHUNK_BYTES = 256 * 1024;

    /** A group of 65,536 ranks must fit in one. */
    private static final long DEFINITION_CHUNK_BYTES = 1024 * 1024;

    private Otf2Export() {}

    /** Returns the file that viewers open. */
    public static Path anchor(Path directory) {
        return directory.resolve(NAME + ".otf2");
    }

    /**
     * Writes the archive into a directory, in place of any that is there, and returns what the trace lacked. The
     * archive's description says that too. One runs at a time, since libotf2 has one error handler for the process.
     *
     * @param progress hears how many of {@link Trace#bytes} are done, now and then
     */
    public static synchronized TraceGaps write(Trace trace, Path directory, LongConsumer progress) throws IOException {
        try (LibOtf2 otf2 = new LibOtf2()) {
            Survey survey = new Survey(trace.size());
            trace.read(survey, bytes -> progress.accept(bytes / 2));

            deleteArchive(Files.createDirectories(directory));
            MemorySegment archive = otf2.create(
                    "OTF2_Archive_Open",
                    otf2.text(directory.toAbsolutePath().toString()),
                    otf2.text(NAME),
                    FILE_MODE_WRITE,
                    EVENT_CHUNK_BYTES,
                    DEFINITION_CHUNK_BYTES,
                    SUBSTRATE_POSIX,
                    COMPRESSION_NONE);
            try (Archive _ = () -> otf2.call("OTF2_Archive_Close", archive)) {
                return fill(otf2, archive, trace, survey, bytes -> progress.accept((trace.bytes() + bytes) / 2));
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private interface Archive extends AutoCloseable {
        @Override
        void close();
    }

    private static TraceGaps fill(
            LibOtf2 otf2, MemorySegment archive, Trace trace, Survey survey, LongConsumer progress) throws IOException {
        otf2.call("OTF2_Archive_SetFlushCallbacks", archive, otf2.flushCallbacks(), MemorySegment.NULL);
        otf2.call("OTF2_Archive_SetMemoryCallbacks", archive, otf2.memoryCallbacks(), MemorySegment.NULL);
        otf2.call("OTF2_Archive_SetSerialCollectiveCallbacks", archive);
        otf2.call("OTF2_Archive_SetCreator", archive, otf2.text("mpit"));
        otf2.call("OTF2_Archive_OpenEvtFiles", archive);
        otf2.call("OTF2_Archive_OpenDefFiles", archive);

        EventWriter events = new EventWriter(otf2, archive, survey);
        Trace.Summary summary = trace.read(events, progress);
        Collection<Location> locations = events.locations(trace.size());
        locations.forEach(location -> location.close(archive));
        otf2.call("OTF2_Archive_CloseEvtFiles", archive);
        otf2.call("OTF2_Archive_CloseDefFiles", archive);
        otf2.call(
                "OTF2_Archive_SetDescription",
                archive,
                otf2.text(String.join(" ", summary.gaps().warnings())));

        Definitions definitions = new Definitions(otf2, archive);
        definitions.clock(trace, summary.spanNanos());
        definitions.processes(trace);
        definitions.locations(locations);
        events.regions().forEach((scope, reference) -> definitions.region(reference, scope));
        definitions.communicators(trace.size(), survey.communicators());
        return summary.gaps();
    }

    /** libotf2 refuses to write over an archive. Only the files that one consists of are deleted. */
    private static void deleteArchive(Path directory) throws IOException {
        Path locations = directory.resolve(NAME);
        if (Files.isDirectory(locations, LinkOption.NOFOLLOW_LINKS)) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(locations, "[0-9]*.{evt,def}")) {
                for (Path file : files) Files.delete(file);
            }
            Files.delete(locations);
        }
        Files.deleteIfExists(directory.resolve(NAME + ".def"));
        Files.deleteIfExists(anchor(directory));
    }
}
