package io.mpit.exporters.perfetto;

import io.mpit.analysis.report.Reports;
import io.mpit.analysis.trace.Trace;
import io.mpit.analysis.trace.TraceAnalysis;
import io.mpit.exporters.text.TextReport;
import io.mpit.sampler.trace.TraceFormat;
import io.mpit.sampler.trace.TraceFormatException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/**
 * Reports on and exports a trace of three files. The input holds their records with a separator between, and gets the
 * right checksums here, so that changes to it reach the analysis.
 */
public final class TraceFuzzTarget {
    static final String SEPARATOR = "<next rank>";
    static final int RANKS = 3;
    static final int PREAMBLE_BYTES = 12;
    static final int BLOCK_HEADER_BYTES = 12;

    private TraceFuzzTarget() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        Path folder = Files.createDirectories(Path.of("trace"));
        String[] records = new String(input, StandardCharsets.ISO_8859_1).split(SEPARATOR, RANKS);
        for (int rank = 0; rank < RANKS; rank++) {
            Path file = TraceFormat.file(folder, rank);
            Files.deleteIfExists(file);
            if (rank < records.length) {
                Files.write(file, inOneBlock(records[rank].getBytes(StandardCharsets.ISO_8859_1)));
            }
        }
        try {
            TextReport.full(Reports.read(folder, trace -> TraceAnalysis.of(trace, _ -> {})));
            PerfettoExport.write(Trace.open(folder), OutputStream.nullOutputStream(), _ -> {});
        } catch (TraceFormatException refused) {
            // The one right way to fail.
        }
    }

    private static byte[] inOneBlock(byte[] records) {
        CRC32C checksum = new CRC32C();
        checksum.update(records);
        return ByteBuffer.allocate(PREAMBLE_BYTES + BLOCK_HEADER_BYTES + records.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put("MPITRACE".getBytes(StandardCharsets.US_ASCII))
                .putInt(1)
                .putInt(records.length)
                .putInt(~records.length)
                .putInt((int) checksum.getValue())
                .put(records)
                .array();
    }
}
