package io.mpit.impl.remote;

import io.mpit.Binding;
import io.mpit.Cvar;
import io.mpit.MpitObject;
import io.mpit.PageInfo;
import io.mpit.ProcessInfo;
import io.mpit.Pvar;
import io.mpit.Rows;
import io.mpit.Table;
import io.mpit.Variable;
import io.mpit.impl.page.Decoder;
import io.mpit.impl.page.Encoder;
import io.mpit.impl.page.Reading;
import io.mpit.impl.page.Totals;
import io.mpit.impl.page.Watch;
import io.mpit.impl.source.Control;
import io.mpit.impl.source.Source;
import io.mpit.spi.GrowingCatalog;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.management.remote.JMXServiceURL;

/** A process that is read, as well as changed, through calls. */
public final class RemoteSource implements Source {
    private final Line line;
    private final RemoteControl control;
    private final GrowingCatalog catalog = new GrowingCatalog();

    private RemoteSource(Line line) {
        this.line = line;
        this.control = new RemoteControl(line);
    }

    public static Source connect(JMXServiceURL url, Map<String, ?> environment) {
        return new RemoteSource(JmxLine.open(url, environment));
    }

    @Override
    public synchronized GrowingCatalog catalog() {
        return line.call(Call.CATALOG.request().number(catalog.changed()), this::declarations);
    }

    private GrowingCatalog declarations(Decoder reply) {
        for (int i = reply.count(); i > 0; i--) {
            reply.declarationInto(catalog);
        }
        return catalog;
    }

    @Override
    public ProcessInfo process() {
        return line.call(Call.PROCESS.request(), Decoder::process);
    }

    @Override
    public Optional<PageInfo> page() {
        // Whoever asks is about to take the process for live, so make sure that it answers.
        control.nanoTime();
        return Optional.empty();
    }

    @Override
    public boolean isActive(Variable variable) {
        return line.call(Call.ACTIVE.request().flag(variable instanceof Pvar).number(variable.index()), Decoder::flag);
    }

    @Override
    public List<MpitObject> objects(Binding binding) {
        return line.call(
                Call.OBJECTS.request().text(binding.name()),
                reply -> IntStream.range(0, reply.count())
                        .mapToObj(i -> reply.object(binding))
                        .toList());
    }

    @Override
    public synchronized Totals snapshot() {
        return line.call(
                Call.SNAPSHOT.request().number(catalog.changed()), reply -> Totals.decode(reply, declarations(reply)));
    }

    @Override
    public Reading reading(Pvar pvar, long serial) {
        return open(pvar, serial, false);
    }

    @Override
    public Reading level(Pvar watermark, long serial) {
        return open(watermark, serial, true);
    }

    private Reading open(Pvar pvar, long serial, boolean level) {
        long lease = control.newLease();
        Encoder request = Call.OPEN_READING.request().number(lease).flag(level);
        int count = line.call(request.number(pvar.index()).number(serial), reply -> reply.upTo(1 << 22));
        return new RemoteReading(this, pvar, lease, count);
    }

    @Override
    public Watch setting(Cvar cvar, long serial) {
        long lease = control.newLease();
        line.call(Call.OPEN_SETTING.request().number(lease).number(cvar.index()).number(serial));
        return new Watch() {
            @Override
            public String get() {
                return line.call(Call.LOAD.request().number(lease), Decoder::text);
            }

            @Override
            public void close() {
                control.release(lease);
            }
        };
    }

    @Override
    public Optional<Rows> rows(Table table, long serial) {
        return line.call(
                Call.ROWS.request().number(table.index()).number(serial),
                reply -> reply.flag()
                        ? Optional.of(new Rows(table, reply.numbers(), reply.number(), reply.number()))
                        : Optional.empty());
    }

    @Override
    public Control control() {
        return control;
    }

    @Override
    public void close() {
        line.close();
    }

    private record RemoteReading(RemoteSource source, Pvar pvar, long lease, int count) implements Reading {
        @Override
        public boolean isActive() {
            return source.isActive(pvar);
        }

        @Override
        public long load() {
            long[] value = new long[count];
            load(value);
            return value[0];
        }

        @Override
        public void load(long[] into) {
            long[] values = source.line.call(Call.LOAD.request().number(lease), Decoder::numbers);
            System.arraycopy(Arrays.copyOf(values, count), 0, into, 0, count);
        }

        @Override
        public void close() {
            source.control.release(lease);
        }
    }
}
