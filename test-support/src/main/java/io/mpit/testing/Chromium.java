package io.mpit.testing;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The machine's own Chromium, driven through Playwright, with no network beyond loopback. */
public final class Chromium implements AutoCloseable {
    private static final double DEADLINE_MILLIS = 180_000;

    private final Playwright playwright;
    private final Browser browser;
    private final List<String> complaints = new ArrayList<>();

    /** Starts the browser, or skips the test if Chromium or Node.js is missing. */
    public Chromium() {
        Path chromium = Programs.require("chromium");
        playwright = Playwright.create(new Playwright.CreateOptions()
                .setEnv(Map.of(
                        "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD",
                        "1",
                        "PLAYWRIGHT_NODEJS_PATH",
                        Programs.require("node").toString())));
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(chromium)
                        .setArgs(List.of("--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")));
    }

    /** The browser itself, for a page that a test serves. */
    public Browser browser() {
        return browser;
    }

    /** Opens a file in a new window that is offline. */
    public Page open(Path file) {
        Page page =
                browser.newPage(new Browser.NewPageOptions().setOffline(true).setViewportSize(1200, 900));
        page.setDefaultTimeout(DEADLINE_MILLIS);
        String address = file.toUri().toString();
        page.onConsoleMessage(message -> {
            if (message.type().equals("error")) complaints.add("console: " + message.text());
        });
        page.onPageError(error -> complaints.add("script: " + error));
        page.onRequest(request -> {
            if (!request.url().equals(address)) complaints.add("request: " + request.url());
        });
        page.navigate(address);
        return page;
    }

    /** Each console error, uncaught exception and request for another resource, in all windows so far. */
    public List<String> complaints() {
        return List.copyOf(complaints);
    }

    @Override
    public void close() {
        playwright.close();
    }
}
