/** The tool interface, to read variables and events, and the provider interface, to publish them. */
// HdrHistogram has no module descriptor, and io.mpit.impl is compiled after this module.
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic", "module"})
module io.mpit.api {
    requires static org.jspecify;
    requires transitive java.management;
    requires transitive HdrHistogram;

    exports io.mpit;
    exports io.mpit.provider;
    exports io.mpit.spi to
            io.mpit.impl;

    uses io.mpit.provider.Provider;
    uses io.mpit.spi.Backend;

    provides io.mpit.provider.Provider with
            io.mpit.provider.Builtins,
            io.mpit.spi.Regions;
}
