package io.mpit.benchmarks.tools;

import static io.mpit.benchmarks.tools.Publisher.THING;
import static io.mpit.benchmarks.tools.Publisher.TOPIC;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.mpit.provider.Counter;
import io.mpit.provider.Distribution;
import io.mpit.provider.Published;
import io.mpit.provider.SharedCounter;
import java.util.concurrent.atomic.LongAdder;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** One update by one thread, beside what Java programs otherwise count with. */
@State(Scope.Thread)
public class Updates {
    private final Published thing = THING.publish("thing");
    private final Counter counter = TOPIC.pvar("single", "").per(THING).counter().of(thing);
    private final SharedCounter shared = TOPIC.pvar("shared", "").per(THING).sharedCounter().of(thing);
    private final Distribution histogram = TOPIC.pvar("spread", "").per(THING).histogram().of(thing);
    private final io.micrometer.core.instrument.Counter micrometer = new SimpleMeterRegistry().counter("single");
    private final LongAdder adder = new LongAdder();
    private long value;

    @Benchmark
    public void counter() {
        counter.increment();
    }

    @Benchmark
    public void sharedCounter() {
        shared.increment();
    }

    @Benchmark
    public void histogram() {
        histogram.record(value++ & 0xFFFF);
    }

    @Benchmark
    public void micrometer() {
        micrometer.increment();
    }

    @Benchmark
    public void longAdder() {
        adder.increment();
    }
}
