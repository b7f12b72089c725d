/** Binds the variables of any process to a Micrometer registry. */
// Micrometer and the Prometheus client have no module descriptors.
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"})
module io.mpit.micrometer {
    requires static org.jspecify;
    requires static io.prometheus.metrics.model;
    requires transitive io.mpit.api;
    requires transitive micrometer.core;

    exports io.mpit.micrometer;
}
