package io.mpit.impl;

import io.mpit.PvarClass;
import io.mpit.Scope;
import io.mpit.Unit;
import io.mpit.Verbosity;
import io.mpit.impl.page.OwnPage;
import io.mpit.provider.Builtins;
import io.mpit.provider.Metric;
import io.mpit.provider.Polled;
import io.mpit.provider.Provider;
import io.mpit.provider.Setting;

/** The variables of the implementation itself. */
public final class ProcessVariables implements Provider {
    static final Setting<Boolean> JMX = Builtins.TOOLS
            .cvar("jmx", "Whether the variables are shown as MBeans, which connecting through JMX needs.")
            .scope(Scope.READONLY)
            .flag(true);

    static final Setting<String> JMX_URL = Builtins.TOOLS
            .cvar(
                    "jmx_url",
                    "The URL of this process's JMX port, for 'mpit ps' to show. The option --jmx-port sets it.")
            .scope(Scope.READONLY)
            .verbosity(Verbosity.USER_DETAIL)
            .text("");

    private static final Metric<Polled> PAGE_SIZE = Builtins.TOOLS
            .pvar("page_size", "The size of this process's page.")
            .verbosity(Verbosity.TUNER_DETAIL)
            .unit(Unit.BYTES)
            .polled(PvarClass.SIZE);
    private static final Metric<Polled> PAGE_REFUSALS = Builtins.TOOLS
            .pvar(
                    "page_refusals",
                    "Times that the page had no room for a value. Unless it is 0, totals may be too low.")
            .verbosity(Verbosity.TUNER_DETAIL)
            .polled(PvarClass.COUNTER);

    @Override
    public void start() {

        PAGE_SIZE.ofProcess().from(() -> (long) OwnPage.INSTANCE.size() * Long.BYTES);
        PAGE_REFUSALS.ofProcess().from(Host.get().writer::refusals);
    }
}
