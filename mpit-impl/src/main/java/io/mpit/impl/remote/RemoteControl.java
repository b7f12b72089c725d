package io.mpit.impl.remote;

import io.mpit.CallbackSafety;
import io.mpit.Cvar;
import io.mpit.ErrorCode;
import io.mpit.EventRing;
import io.mpit.EventType;
import io.mpit.MpitException;
import io.mpit.Pvar;
import io.mpit.PvarClass;
import io.mpit.impl.page.Damage;
import io.mpit.impl.page.Decoder;
import io.mpit.impl.page.Encoder;
import io.mpit.impl.source.Control;
import io.mpit.impl.source.Feed;
import io.mpit.impl.source.Lease;
import io.mpit.impl.source.Mark;
import io.mpit.provider.CvarBuilder;
import io.mpit.spi.EventSink;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/** Acts on another process through a line. */
class RemoteControl implements Control {
    private static final long IDLE_PAUSE_NANOS = 5_000_000;

    final Line line;
    private final AtomicLong leases = new AtomicLong();

    RemoteControl(Line line) {
        this.line = line;
    }

    long newLease() {
        return leases.incrementAndGet();
    }

    void release(long lease) {
        line.tell(Call.RELEASE.request().number(lease).toBytes());
    }

    @Override
    public void write(Cvar cvar, long serial, String value) {
        // Longer than any legal value, so the process refuses it all the same, and the call stays small.
        String sent = value.substring(0, Math.min(value.length(), 2 * CvarBuilder.LONGEST_TEXT));
        line.call(Call.WRITE.request().number(cvar.index()).number(serial).text(sent));
    }

    @Override
    public Lease enable(Pvar pvar) {
        long lease = newLease();
        line.call(Call.ENABLE.request().number(lease).number(pvar.index()));
        return () -> release(lease);
    }

    /** Reading needs no help from the process, so one that cannot pin is still read. */
    @Override
    public Lease pin(long serial) {
        return hold(Call.PIN, serial);
    }

    /** Takes a lease without needing an answer; see {@link Line#tell}. */
    Lease hold(Call call, long argument) {
        long lease = newLease();
        line.tell(call.request().number(lease).number(argument).toBytes());
        return () -> release(lease);
    }

    @Override
    public Mark mark(Pvar watermark, long serial) {
        long lease = newLease();
        boolean high = watermark.pvarClass() == PvarClass.HIGHWATERMARK;
        Mark.Location location = line.call(
                Call.MARK.request().number(lease).number(watermark.index()).number(serial),
                reply -> new Mark.Location(word(reply), word(reply), high));
        return new Mark() {
            @Override
            public Location location() {
                return location;
            }

            @Override
            public long read() {
                return readMark(lease, location);
            }

            @Override
            public long restart() {
                return line.call(Call.RESTART.request().number(lease), Decoder::number);
            }

            @Override
            public void close() {
                release(lease);
            }
        };
    }

    int word(Decoder reply) {
        return reply.upTo(Integer.MAX_VALUE);
    }

    long readMark(long lease, Mark.Location location) {
        return line.call(Call.LOAD.request().number(lease), Decoder::number);
    }

    @Override
    public Feed feed(List<EventType> types, long serial, int capacity, EventRing.WhenFull whenFull) {
        if (whenFull == EventRing.WhenFull.WAIT) {
            throw new MpitException(ErrorCode.NOT_SUPPORTED, "a process never waits for a tool outside it; use DROP");
        }
        return open(types, serial, capacity);
    }

    private RemoteFeed open(List<EventType> types, long serial, int capacity) {
        long lease = newLease();
        Encoder request = Call.FEED.request().number(lease).number(types.size());
        types.forEach(type -> request.number(type.index()));
        line.call(request.number(serial).number(capacity));
        return new RemoteFeed(lease, types.stream().map(EventType::index).collect(Collectors.toSet()));
    }

    @Override
    public Lease listen(EventType type, long serial, int capacity, EventSink sink) {
        RemoteFeed feed = open(List.of(type), serial, capacity);
        AtomicBoolean closed = new AtomicBoolean();
        Thread.ofPlatform().daemon().name("mpit-events-" + type.name()).start(() -> {
            while (!closed.get()) {
                // A program that interrupts all threads would otherwise end every pause at once.
                var _ = Thread.interrupted();
                try {
                    if (feed.drain(sink, capacity) == 0) {
                        LockSupport.parkNanos(IDLE_PAUSE_NANOS);
                    }
                } catch (MpitException e) {
                    // The process may only be stopped, and its ring counts what is lost meanwhile.
                    LockSupport.parkNanos(100 * IDLE_PAUSE_NANOS);
                }
            }
        });
        return () -> {
            closed.set(true);
            feed.close();
        };
    }

    @Override
    public CallbackSafety requiredSafety() {
        return CallbackSafety.NONE;
    }

    @Override
    public long nanoTime() {
        return line.call(Call.NANO_TIME.request(), Decoder::number);
    }

    @Override
    public String regionName(long region) {
        return line.call(Call.REGION_NAME.request().number(region), Decoder::text);
    }

    private final class RemoteFeed implements Feed {
        private final long lease;
        private final Set<Integer> types;

        /** Fetched and not yet delivered, so that a callback that throws loses none. */
        private final Deque<long[]> fetched = new ArrayDeque<>();

        private long droppedTold;
        private long received;

        RemoteFeed(long lease, Set<Integer> types) {
            this.lease = lease;
            this.types = types;
        }

        @Override
        public int drain(EventSink sink, int limit) {
            int delivered = 0;
            for (; delivered < limit; delivered++) {
                if (fetched.isEmpty()) {
                    long dropped = fetch(limit - delivered);
                    sink.lost(dropped - droppedTold);
                    droppedTold = dropped;
                }
                long[] e = fetched.poll();
                if (e == null) {
                    break;
                }
                sink.accept((int) e[0], e[1], e[2], e[3], e[4], e[5], e[6], e[7], e[8], e[9]);
            }
            return delivered;
        }

        private long fetch(int limit) {
            return line.call(Call.DRAIN.request().number(lease).number(limit), reply -> {
                while (reply.flag()) {
                    long[] event = reply.numbers();
                    if (event.length != 3 + EventType.MAX_FIELDS || !types.contains((int) event[0])) {
                        throw new Damage("an event is wrong");
                    }
                    fetched.add(event);
                    received++;
                }
                // What was sent and never received was in a reply that came too late.
                return reply.number() - received;
            });
        }

        @Override
        public long dropped() {
            return fetch(0);
        }

        @Override
        public void stop() {
            line.call(Call.STOP.request().number(lease));
        }

        @Override
        public void close() {
            release(lease);
        }
    }
}
