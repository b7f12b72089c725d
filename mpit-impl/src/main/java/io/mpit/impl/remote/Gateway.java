package io.mpit.impl.remote;

import io.mpit.impl.source.Source;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Takes the calls of tools that come through JMX. */
public final class Gateway implements GatewayMBean {
    public static final String NAME = "io.mpit:type=Gateway";

    private static final int MOST_TOOLS = 256;
    private static final long LONGEST_LEASE_MILLIS = 60_000;

    /** Silence is counted in ticks and not in time, so that a tool is not blamed for a pause of this process. */
    private record Visit(Guest guest, long leaseMillis, AtomicLong silentMillis) {}

    private final Source source;
    private final Map<String, Visit> visits = new ConcurrentHashMap<>();

    public Gateway(Source source) {
        this.source = source;
    }

    @Override
    public String enter(long leaseMillis) {
        if (visits.size() >= MOST_TOOLS) {
            throw new IllegalStateException("at most " + MOST_TOOLS + " tools can be connected");
        }
        String ticket = UUID.randomUUID().toString();
        visits.put(ticket, new Visit(new Guest(source), Math.min(leaseMillis, LONGEST_LEASE_MILLIS), new AtomicLong()));
        return ticket;
    }

    @Override
    public byte[] call(String ticket, byte[] request) {
        Visit visit = visits.get(ticket);
        if (visit == null) {
            return Call.failure(Guest.lapsed());
        }
        visit.silentMillis.set(0);
        return visit.guest.serve(request);
    }

    @Override
    public void leave(String ticket) {
        Visit visit = visits.remove(ticket);
        if (visit != null) {
            visit.guest.close();
        }
    }

    /** Lets time pass, and drops the tools whose lease has lapsed. */
    public void tick(long millis) {
        visits.forEach((ticket, visit) -> {
            if (visit.silentMillis.addAndGet(millis) > visit.leaseMillis) {
                leave(ticket);
            }
        });
    }
}
