package io.mpit.impl.remote;

import io.mpit.Binding;
import io.mpit.Cvar;
import io.mpit.ErrorCode;
import io.mpit.EventRing;
import io.mpit.EventType;
import io.mpit.MpitException;
import io.mpit.MpitObject;
import io.mpit.Pvar;
import io.mpit.Rows;
import io.mpit.impl.page.Damage;
import io.mpit.impl.page.Decoder;
import io.mpit.impl.page.Encoder;
import io.mpit.impl.page.Reading;
import io.mpit.impl.page.Totals;
import io.mpit.impl.page.Watch;
import io.mpit.impl.source.Control;
import io.mpit.impl.source.Feed;
import io.mpit.impl.source.Lease;
import io.mpit.impl.source.Mark;
import io.mpit.impl.source.Source;
import io.mpit.spi.GrowingCatalog;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Serves the calls of one outside tool. What the tool holds is given up when it leaves. */
public final class Guest implements AutoCloseable {
    private static final int MOST_LEASES = 1 << 20;
    private static final int MOST_DRAINED = 16_384;

    private final Source source;
    private final Map<Long, Object> leases = new HashMap<>();
    private final Map<Feed, Long> sentByFeed = new WeakHashMap<>();
    private boolean closed;

    public Guest(Source source) {
        this.source = source;
    }

    public synchronized byte[] serve(byte[] request) {
        try {
            Decoder in = new Decoder(request);
            if (closed) {
                throw lapsed();
            } else if (in.number() != Call.VERSION) {
                throw new MpitException(ErrorCode.NOT_SUPPORTED, "the process runs another version of mpit");
            }
            Encoder out = new Encoder().flag(true);
            read(in.constant(Call.class), in, out);
            return out.toBytes();
        } catch (MpitException e) {
            return Call.failure(e);
        } catch (RuntimeException e) {
            return Call.failure(new MpitException(ErrorCode.INVALID, "the process refused a call: " + e));
        }
    }

    static MpitException lapsed() {
        return new MpitException(
                ErrorCode.NOT_ACCESSIBLE, "the process has dropped this tool after not hearing from it; connect again");
    }

    private void read(Call call, Decoder in, Encoder out) {
        switch (call) {
            case CATALOG -> declarations(in, out);
            case PROCESS -> out.process(source.process());
            case ACTIVE -> out.flag(source.isActive(in.flag() ? pvar(in) : cvar(in)));
            case OBJECTS -> {
                List<MpitObject> objects = source.objects(new Binding(in.text()));
                out.number(objects.size());
                objects.forEach(out::object);
            }
            case SNAPSHOT -> {
                Totals snapshot = source.snapshot();
                declarations(in, out);
                snapshot.encode(out);
            }
            case ROWS -> rows(source.rows(item(in, source.catalog().tables()), in.number()), out);
            case OPEN_READING -> {
                long lease = in.number();
                Reading reading =
                        in.flag() ? source.level(watermark(in), in.number()) : source.reading(pvar(in), in.number());
                hold(lease, reading);
                out.number(reading.count());
            }
            case OPEN_SETTING -> hold(in.number(), source.setting(cvar(in), in.number()));
            case LOAD -> load(held(in, Object.class), out);
            default -> act(call, source.control(), in, out);
        }
    }

    private void act(Call call, Control control, Decoder in, Encoder out) {
        switch (call) {
            case WRITE -> control.write(cvar(in), in.number(), in.text());
            case ENABLE -> hold(in.number(), control.enable(pvar(in)));
            case PIN -> hold(in.number(), control.pin(in.number()));
            case MARK -> {
                Mark mark = hold(in.number(), control.mark(watermark(in), in.number()));
                out.number(mark.location().mark()).number(mark.location().sinceFold());
            }
            case RESTART -> out.number(held(in, Mark.class).restart());
            case FEED -> {
                long lease = in.number();
                List<EventType> types = new ArrayList<>();
                for (int i = in.count(); i > 0; i--) {
                    types.add(item(in, source.catalog().events()));
                }
                hold(lease, control.feed(types, in.number(), (int) in.number(), EventRing.WhenFull.DROP));
            }
            case DRAIN -> drain(held(in, Feed.class), in.upTo(Integer.MAX_VALUE), out);
            case STOP -> held(in, Feed.class).stop();
            case RELEASE -> release(leases.remove(in.number()));
            case NANO_TIME -> out.number(control.nanoTime());
            case REGION_NAME -> out.text(control.regionName(in.number()));
            default -> throw new Damage("an unknown call");
        }
    }

    private void declarations(Decoder in, Encoder out) {
        GrowingCatalog catalog = source.catalog();
        List<Object> added = catalog.from(in.upTo(catalog.changed()));
        out.number(added.size());
        added.forEach(out::declaration);
    }

    private static void rows(Optional<Rows> copy, Encoder out) {
        out.flag(copy.isPresent());
        copy.ifPresent(rows -> {
            int columns = rows.table().columns().size();
            long[] cells = new long[rows.size() * columns];
            Arrays.setAll(cells, i -> rows.get(i / columns, i % columns));
            out.numbers(cells).number(rows.omitted()).number(rows.version());
        });
    }

    private static void load(Object held, Encoder out) {
        if (held instanceof Reading reading) {
            long[] values = new long[reading.count()];
            reading.load(values);
            out.numbers(values);
        } else if (held instanceof Mark mark) {
            out.number(mark.read());
        } else {
            out.text(((Watch) held).get());
        }
    }

    /** Ends with the number of events that have left the feed, sent or dropped. */
    private void drain(Feed feed, int limit, Encoder out) {
        long count = feed.drain(
                (type, time, thread, a, b, c, d, e, f, g) ->
                        out.flag(true).numbers(new long[] {type, time, thread, a, b, c, d, e, f, g}),
                Math.min(limit, MOST_DRAINED));
        out.flag(false).number(sentByFeed.merge(feed, count, Long::sum) + feed.dropped());
    }

    private static <T> T item(Decoder in, List<T> items) {
        return items.get(in.upTo(items.size() - 1));
    }

    private Pvar pvar(Decoder in) {
        return item(in, source.catalog().pvars());
    }

    private Pvar watermark(Decoder in) {
        Pvar pvar = pvar(in);
        if (!pvar.pvarClass().isWatermark()) {
            throw new MpitException(ErrorCode.INVALID, pvar.name() + " is not a watermark");
        }
        return pvar;
    }

    private Cvar cvar(Decoder in) {
        return item(in, source.catalog().cvars());
    }

    private <T> T hold(long lease, T thing) {
        if (leases.size() >= MOST_LEASES) {
            release(thing);
            throw new MpitException(ErrorCode.OUT_OF_HANDLES, "this tool holds too much in the process");
        }
        release(leases.put(lease, thing));
        return thing;
    }

    private <T> T held(Decoder in, Class<T> type) {
        Object thing = leases.get(in.number());
        if (!type.isInstance(thing)) {
            throw new MpitException(ErrorCode.INVALID_HANDLE, "the handle has been freed");
        }
        return type.cast(thing);
    }

    private static void release(@Nullable Object thing) {
        if (thing instanceof Lease lease) {
            lease.close();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        leases.values().forEach(Guest::release);
        leases.clear();
    }
}
