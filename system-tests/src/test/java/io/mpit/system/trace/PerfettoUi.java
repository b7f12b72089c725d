package io.mpit.system.trace;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.SimpleFileServer;
import io.mpit.testing.Chromium;
import io.mpit.testing.Programs;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Perfetto's own user interface with a trace loaded, to ask its SQL engine what it found. {@code PERFETTO_UI} names the
 * folder with its {@code index.html}.
 */
final class PerfettoUi implements AutoCloseable {
    private static final double DEADLINE_MILLIS = 240_000;

    private static final String QUERY = """
            async sql => {
              const result = await [...globals.engines.values()][0].query(sql);
              const lines = [];
              for (const row = result.iter({}); row.valid(); row.next()) {
                lines.push(result.columns().map(column => row.get(column)).join(' | '));
              }
              return lines;
            }""";

    private final Chromium chromium;
    private final HttpServer server;
    private Page page;

    PerfettoUi() {
        String folder = System.getenv("PERFETTO_UI");
        Programs.requireThat(
                folder != null && Files.exists(Path.of(folder, "index.html")),
                "Perfetto's user interface in $PERFETTO_UI");
        chromium = new Chromium();
        server = SimpleFileServer.createFileServer(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                Path.of(folder).toAbsolutePath(),
                SimpleFileServer.OutputLevel.NONE);
        server.start();
    }

    void open(Path trace) {
        String origin = "http://127.0.0.1:" + server.getAddress().getPort() + "/";
        page = chromium.browser().newPage(new Browser.NewPageOptions().setViewportSize(1400, 800));
        page.setDefaultTimeout(DEADLINE_MILLIS);
        // It looks for a native trace processor on a fixed port, and for scripts of Google's.
        page.route(url -> !url.startsWith(origin), route -> route.abort());
        page.navigate(origin + "?testing=1");
        page.setInputFiles("input.trace_file", trace);
        page.waitForFunction("() => window.globals?.state?.engine?.ready && globals.engines.size > 0");
    }

    /** Returns each row with its columns joined by {@code " | "}. */
    List<String> query(String sql) {
        return ((List<?>) page.evaluate(QUERY, sql))
                .stream().map(String::valueOf).toList();
    }

    @Override
    public void close() {
        server.stop(0);
        chromium.close();
    }
}
