/** Collects state samples, time series and traces inside ranks. */
module io.mpit.sampler {
    requires static org.jspecify;
    requires transitive io.mpit.api;
    requires jdk.jfr;

    exports io.mpit.sampler.jfr;
    exports io.mpit.sampler.profile;
    exports io.mpit.sampler.trace;

    provides io.mpit.provider.Provider with
            io.mpit.sampler.profile.ProfileSettings,
            io.mpit.sampler.jfr.JfrSettings,
            io.mpit.sampler.trace.TraceSettings;
}
