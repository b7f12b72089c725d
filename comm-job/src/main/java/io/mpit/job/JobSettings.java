package io.mpit.job;

import java.time.Duration;

/** The settings of joining. */
final class JobSettings {
    private JobSettings() {}

    static String pmixLibrary() {
        return "";
    }

    static Duration joinTimeout() {
        return Duration.ofSeconds(60);
    }
}
