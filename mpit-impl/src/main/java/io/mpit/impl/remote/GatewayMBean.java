package io.mpit.impl.remote;

import io.mpit.Mpit;

/** The MBean through which {@link Mpit#connect} calls a process. Its arguments are for mpit, not for people. */
public interface GatewayMBean {
    /** Admits a tool and returns its ticket. What it holds is given up once it has been silent for the lease. */
    String enter(long leaseMillis);

    byte[] call(String ticket, byte[] request);

    void leave(String ticket);
}
