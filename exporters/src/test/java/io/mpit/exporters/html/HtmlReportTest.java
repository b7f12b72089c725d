package io.mpit.exporters.html;

import static io.mpit.exporters.SyntheticJob.HOSTILE_NAME;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.ColorScheme;
import io.mpit.analysis.profile.JobProfile;
import io.mpit.analysis.report.Comparison;
import io.mpit.analysis.report.Report;
import io.mpit.analysis.report.Reports;
import io.mpit.exporters.SyntheticJob;
import io.mpit.testing.Chromium;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlReportTest {
    private static Chromium chromium;

    @TempDir
    Path folder;

    @BeforeAll
    static void startBrowser() {
        chromium = new Chromium();
    }

    @AfterEach
    void nothingWentWrongAndNothingWasFetched() {
        assertThat(chromium.complaints()).isEmpty();
    }

    @AfterAll
    static void stopBrowser() {
        if (chromium != null) chromium.close();
    }

    @Test
    void namesStayTextAndTheControlsWork() throws IOException {
        Report report = report(new SyntheticJob(2, HOSTILE_NAME));
        Page page = open(report, Comparison.of(report, report(new SyntheticJob(3, "ocean"))));

        assertThat(page.locator("main > :first-child h3").first().textContent())
                .isEqualTo("Rank 2 held the others up" + HOSTILE_NAME + ".java:131");
        assertThat(page.textContent("h1")).isEqualTo(HOSTILE_NAME);
        assertThat(page.locator("#reference td").first().textContent()).isEqualTo(HOSTILE_NAME);
        assertThat(page.evaluate("window.attacked")).isNull();
        assertThat(page.locator("script").count()).isEqualTo(2);
        assertThat(page.locator("img").count()).isZero();
        assertThat(page.textContent("#comparison")).contains("Ranks49-56%");

        page.click("#ranks th:has-text('Computing')");
        assertThat(page.locator("#ranks td").first().textContent()).isEqualTo("2");
        page.click("#traffic button:has-text('Messages')");
        assertThat(page.textContent("#traffic .hint")).endsWith("The strongest cell is 12.8k.");
        assertThat(tipAt(page, "#traffic canvas", 0.4, 0.1))
                .startsWith("From rank 0 to rank 1\n12,800 messages, 200 MiB\nWaited for it: ");
        page.selectOption("#over-time select", "comm_bytes_sent, a second");
        assertThat(tipAt(page, "#over-time canvas >> nth=2", 0.5, 0.5)).startsWith("125 MiB a second");
    }

    @Test
    void drawsAJobOf256RanksInBothThemesAndOnAPhone() throws IOException {
        SyntheticJob job = new SyntheticJob(16, "ocean");
        Page page = open(report(job), null);

        assertThat(page.locator(".finding li").first().textContent()).startsWith("Rank " + job.busiest() + " was busy");
        assertThat(tipAt(page, "#ranks canvas", 0.5, 0.5)).matches("(?s)Rank 12\\d\nComputing: .*");
        assertThat(tipAt(page, "#timeline canvas", 0.9, 0.1)).matches("(?s)Rank \\d+ at 11.*Waiting: 6\\d%");
        page.click("#ranks summary");
        assertThat(page.locator("#ranks tbody tr").count()).isEqualTo(256);

        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        page.setViewportSize(400, 800);
        assertThat(page.evaluate("document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
    }

    @Test
    void drawsATraceWithNoProfileAndSaysWhatWasDropped() throws IOException {
        String note = "The trace is incomplete: recording dropped 7 events.";
        Page page = open(
                new Report(
                        "trace",
                        "ring",
                        600,
                        1_000_000_000,
                        true,
                        7,
                        List.of(),
                        List.of(note),
                        List.of(new Report.WaitState("wrong_order", 1, 599, 300_000_000, 3, 599, "recv", "", "")),
                        List.of(),
                        List.of(new Report.PathPart(599, "solve", 1_000_000_000)),
                        List.of(new JobProfile.Pair(599, 1, 3, 24, 0)),
                        new Report.Timeline(500_000_000, List.of(new Report.Lane(1, List.of(60, 0)))),
                        null),
                null);

        assertThat(page.textContent("#findings")).contains("No findings", note);
        assertThat(page.locator("#wait-states td").allTextContents())
                .containsExactly("wrong order", "1", "599", "599", "", "300 ms", "");
        assertThat(page.textContent("#critical-path")).contains("solve", "100%");
        assertThat(tipAt(page, "#traffic canvas", 0.5, 0.5)).startsWith("From ranks ");
    }

    private Report report(SyntheticJob job) throws IOException {
        return Reports.read(job.write(folder.resolve("side-" + job.side())).path());
    }

    private Page open(Report report, Comparison comparison) throws IOException {
        Path file = folder.resolve("report.html");
        try (Writer out = Files.newBufferedWriter(file)) {
            HtmlReport.write(report, comparison, out);
        }
        return chromium.open(file);
    }

    private static String tipAt(Page page, String selector, double across, double down) {
        Locator chart = page.locator(selector);
        BoundingBox box = chart.boundingBox();
        chart.hover(new Locator.HoverOptions().setPosition(box.width * across, box.height * down));
        return page.textContent("#tip");
    }
}
