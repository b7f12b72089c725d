package io.mpit.job;

import java.util.Map;

/** Recognises the launcher from the environment that it gave this process. */
final class Launchers {
    private Launchers() {}

    static Job join(Map<String, String> environment) {
        return new SoloJob(environment.getOrDefault("_MPIT_JOB", "java"), JobIds.random());
    }
}
