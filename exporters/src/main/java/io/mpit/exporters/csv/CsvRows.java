package io.mpit.exporters.csv;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;

/** Writes rows in which text stays text, even in a spreadsheet. Closing it leaves the writer open. */
final class CsvRows implements Closeable {
    /** A spreadsheet takes a cell that starts with one of these for a formula, quoted or not. */
    private static final String FORMULA_STARTS = "=+-@\t\r\n";

    private final CsvGenerator csv;

    CsvRows(Writer out) throws IOException {
        csv = CsvFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .build()
                .createGenerator(out);
    }

    void add(Object... cells) throws IOException {
        csv.writeStartArray();
        for (Object cell : cells) {
            switch (cell) {
                case Double real when real != (double) real.longValue() -> csv.writeNumber(real);
                case Number whole -> csv.writeNumber(whole.longValue());
                default -> csv.writeString(asText(cell.toString()));
            }
        }
        csv.writeEndArray();
    }

    private static String asText(String text) {
        return !text.isEmpty() && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0 ? "'" + text : text;
    }

    @Override
    public void close() throws IOException {
        csv.close();
    }
}
