/** Collects state samples, time series and traces inside ranks. */
module io.mpit.sampler {
    requires static org.jspecify;

    exports io.mpit.sampler.trace;
}
