package io.mpit.exporters;

import static io.mpit.exporters.SyntheticJob.HOSTILE_NAME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.dialect.Dialects;
import io.mpit.analysis.report.Comparison;
import io.mpit.analysis.report.Report;
import io.mpit.analysis.report.Reports;
import io.mpit.analysis.text.Words;
import io.mpit.exporters.csv.CsvTable;
import io.mpit.exporters.folded.FoldedStacks;
import io.mpit.exporters.hdr.IntervalLog;
import io.mpit.exporters.json.JsonReport;
import io.mpit.exporters.text.Colours;
import io.mpit.exporters.text.TextReport;
import io.mpit.sampler.profile.ProfileFolder;
import io.mpit.testing.Build;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogReader;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each format of a four-rank job with hostile names, read back by a parser of that format. */
class ExportsTest {
    private static final long MESSAGES_PER_RANK = 2 * SyntheticJob.MESSAGES_PER_PEER;

    private static ProfileFolder profiles;
    private static Report report;
    private static Comparison comparison;

    private interface Export {
        void write(Writer out) throws IOException;
    }

    @BeforeAll
    static void writeJobs(@TempDir Path folder) throws IOException {
        profiles = new SyntheticJob(2, HOSTILE_NAME).write(folder.resolve("four"));
        report = Reports.read(profiles.path());
        Path larger = new SyntheticJob(5, "ocean").write(folder.resolve("many")).path();
        comparison = Comparison.of(report, Reports.read(larger));
    }

    @Test
    void textLeadsWithTheFindingAndKeepsNamesOnOneLine() {
        String text = TextReport.full(report);

        assertThat(text)
                .containsSubsequence(
                        "1. Rank 2 held the others up",
                        "Try: Move work from rank 2",
                        "Time per rank",
                        "Calls to the library",
                        "Regions",
                        "Sizes and latencies",
                        "Queues",
                        "Communicators",
                        Words.printable(HOSTILE_NAME),
                        "Wait states",
                        "Traffic");
        assertThat(text + TextReport.comparison(comparison)).doesNotContain("\033", "\n</script>");
    }

    @Test
    void coloursChangeNoFigure() {
        String plain = TextReport.summary(report);

        String coloured = Colours.add(plain);

        assertThat(coloured)
                .contains("\033[1mFindings\033[0m", "\033[33m\u2586")
                .doesNotContain("###", "---");
        assertThat(coloured.replaceAll("\033\\[[0-9;]*m", "").replaceAll("\\D", ""))
                .isEqualTo(plain.replaceAll("\\D", ""));
    }

    @Test
    void comparisonSetsFiguresSideBySide() {
        assertThat(TextReport.comparison(comparison))
                .containsPattern("Ranks +4 +25 +-84%")
                .containsPattern("Elapsed +12.8 s +12.8 s +same")
                .containsPattern("ocean.java:131 +0 ns .* only in B");
    }

    @Test
    void jsonFollowsItsSchemaAndHasNoMemberThatTheSchemaLacks() throws IOException {
        JsonNode schema = new ObjectMapper()
                .readTree(Build.root().resolve("docs/report.schema.json").toFile());
        forbidOtherMembers(schema);
        JsonNode exported = json(out -> JsonReport.export(report, profiles, out));

        for (JsonNode json : List.of(exported, json(out -> JsonReport.write(report, comparison, out)))) {
            assertThat(SchemaRegistry.withDialect(Dialects.getDraft202012())
                            .getSchema(schema)
                            .validate(json))
                    .isEmpty();
        }
        assertThat(exported.at("/profile/communicators/0/name").asText()).isEqualTo(HOSTILE_NAME);
        assertThat(exported.at("/rankProfiles/3/objects/1/rows/0/totals/0").toString())
                .isEqualTo(Long.toString(MESSAGES_PER_RANK));
    }

    @Test
    void csvKeepsNamesAsTextEvenInASpreadsheet() throws IOException {
        assertThat(csv(CsvTable.TOTALS))
                .contains(Map.of(
                        "rank", "1",
                        "variable", "comm_bytes_sent",
                        "object_kind", "communicator",
                        "object", "'" + HOSTILE_NAME,
                        "value", Long.toString(MESSAGES_PER_RANK * SyntheticJob.MESSAGE_BYTES)));
        assertThat(csv(CsvTable.TIME).getFirst())
                .containsEntry("thread", "'" + HOSTILE_NAME)
                .containsEntry("location", "'" + HOSTILE_NAME + ".java:131")
                .containsEntry("peer", "-1");
    }

    @Test
    void csvTablesAddUp() throws IOException {
        assertThat(csv(CsvTable.SERIES).stream()
                        .filter(row -> row.get("variable").equals("comm_messages_sent"))
                        .mapToLong(row -> Long.parseLong(row.get("value")))
                        .sum())
                .isEqualTo(4 * MESSAGES_PER_RANK);
        assertThat(sum(CsvTable.TRAFFIC, "messages")).isEqualTo(4 * MESSAGES_PER_RANK);
        assertThat(sum(CsvTable.TIME, "nanos"))
                .isEqualTo(report.profile().time().nanos());
        assertThat(sum(CsvTable.WAITS, "nanos"))
                .isEqualTo(report.profile().time().waitingNanos());
    }

    @Test
    void hdrHistogramReadsTheIntervalLog() throws IOException {
        String log = text(out -> IntervalLog.write(profiles, out));
        List<Histogram> intervals = new ArrayList<>();
        try (var reader = new HistogramLogReader(new ByteArrayInputStream(log.getBytes(StandardCharsets.UTF_8)))) {
            for (var next = reader.nextIntervalHistogram(); next != null; next = reader.nextIntervalHistogram()) {
                if (next.getTag().equals("comm_message_size.rank3")) intervals.add((Histogram) next);
            }
        }

        assertThat(intervals).hasSize(SyntheticJob.INTERVALS);
        assertThat(intervals.stream().mapToLong(Histogram::getTotalCount).sum()).isEqualTo(MESSAGES_PER_RANK);
        assertThat(intervals.getLast().getMinValue()).isEqualTo(SyntheticJob.MESSAGE_BYTES);
        assertThat(intervals.getLast().getEndTimeStamp())
                .isCloseTo(report.profile().start().plusNanos(report.nanos()).toEpochMilli(), within(1L));
    }

    @Test
    void foldedStacksKeepTheirLevelsAndAddUp() throws IOException {
        List<String> lines =
                text(out -> FoldedStacks.write(profiles, false, out)).lines().toList();
        String region = "[" + Words.printable(HOSTILE_NAME).replace(';', ',') + "]";

        assertThat(lines).hasSize(4).allMatch(line -> line.startsWith(region + ";com.example.Ocean.main:20;"));
        assertThat(lines).anyMatch(line -> line.contains("Ocean.exchange:88;Request.waitAll;(late_sender) "));
        assertThat(lines.stream()
                        .mapToLong(line -> Long.parseLong(line.substring(line.lastIndexOf(' ') + 1)))
                        .sum())
                .isCloseTo(4 * report.nanos() / 1000, within(4L));
        assertThat(text(out -> FoldedStacks.write(profiles, true, out)).lines())
                .hasSize(16)
                .allMatch(line -> line.startsWith("rank "));
    }

    private static void forbidOtherMembers(JsonNode schema) {
        schema.forEach(ExportsTest::forbidOtherMembers);
        if (schema.has("required")) ((ObjectNode) schema).put("additionalProperties", false);
    }

    private static long sum(CsvTable table, String column) throws IOException {
        return csv(table).stream()
                .mapToLong(row -> Long.parseLong(row.get(column)))
                .sum();
    }

    private static List<Map<String, String>> csv(CsvTable table) throws IOException {
        return new CsvMapper()
                .readerForMapOf(String.class)
                .with(CsvSchema.emptySchema().withHeader())
                .<Map<String, String>>readValues(text(out -> table.write(report, profiles, out)))
                .readAll();
    }

    private static JsonNode json(Export export) throws IOException {
        return new ObjectMapper().readTree(text(export));
    }

    private static String text(Export export) throws IOException {
        StringWriter out = new StringWriter();
        export.write(out);
        return out.toString();
    }
}
