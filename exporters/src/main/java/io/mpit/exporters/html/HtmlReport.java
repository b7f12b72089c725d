package io.mpit.exporters.html;

import io.mpit.analysis.report.Comparison;
import io.mpit.analysis.report.Report;
import io.mpit.exporters.json.JsonReport;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes a report as one page. The figures go in as JSON and the page's own script draws them, putting every name into
 * a text node; the page's policy lets no other script run and nothing be fetched.
 */
public final class HtmlReport {
    private static final int MOST_WAIT_STATES = 500;

    @SuppressWarnings("InlineFormatString") // the page reads better whole
    private static final String PAGE = """
            <!DOCTYPE html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" \
            content="default-src 'none'; img-src data:; style-src '%s'; script-src '%s'">
            <link rel="icon" href="data:,">
            <title>mpit report</title>
            <style>%s</style>
            </head>
            <body>
            <noscript>This report is drawn by its own script. Without --html, mpit report prints it as text.</noscript>
            <script id="data" type="application/json">%s</script>
            <script type="module">%s</script>
            </body>
            </html>
            """;

    private HtmlReport() {}

    /** Writes the page, to be stored as UTF-8. */
    public static void write(Report report, @Nullable Comparison comparison, Writer out) throws IOException {
        String style = resource("report.css");
        String script = resource("elements.js") + resource("charts.js") + resource("report.js");
        out.write(PAGE.formatted(hash(style), hash(script), style, data(report, comparison), script));
    }

    private static String data(Report report, @Nullable Comparison comparison) throws IOException {
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("job", report.job());
        data.put("ranks", report.ranks());
        data.put("nanos", report.nanos());
        data.put("traced", report.traced());
        data.put("findings", report.findings());
        data.put("notes", report.notes());
        data.put(
                "waitStates",
                report.waitStates().stream().limit(MOST_WAIT_STATES).toList());
        data.put("allWaitStates", report.waitStates().size());
        data.put("criticalPath", report.criticalPath());
        data.put("timeline", report.timeline());
        if (report.profile() != null) data.put("profile", report.profile());
        data.put("messages", report.messages());
        data.put("bytes", report.bytes());
        data.put("heatMap", HeatMap.of(report.ranks(), report.traffic()));
        if (comparison != null) data.put("comparison", comparison);
        // Only a "<" can end a script element, and in JSON one can stand nowhere but in a string.
        return JsonReport.writer().writeValueAsString(data).replace("<", "\\u003c");
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(HtmlReport.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private static String hash(String source) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(source.getBytes(StandardCharsets.UTF_8));
            return "sha256-" + Base64.getEncoder().encodeToString(digest);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JDK has SHA-256", e);
        }
    }
}
