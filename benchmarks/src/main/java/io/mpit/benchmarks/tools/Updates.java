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
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** One update by one thread, beside what Java programs otherwise count with. */
@State(Scope.Thread)
public class Updates {
    private final Published thing = THING.publish("thing");
    private final Counter counter = newCounter("first");
    private final Counter second = newCounter("second");
    private final Counter third = newCounter("third");
    private final Counter fourth = newCounter("fourth");
    private final SharedCounter shared =
            TOPIC.pvar("shared", "").per(THING).sharedCounter().of(thing);
    private final Distribution histogram =
            TOPIC.pvar("spread", "").per(THING).histogram().of(thing);
    private final SimpleMeterRegistry registry = new SimpleMeterRegistry();
    private final io.micrometer.core.instrument.Counter micrometer = registry.counter("first");
    private final io.micrometer.core.instrument.Counter secondMicrometer = registry.counter("second");
    private final io.micrometer.core.instrument.Counter thirdMicrometer = registry.counter("third");
    private final io.micrometer.core.instrument.Counter fourthMicrometer = registry.counter("fourth");
    private final LongAdder adder = new LongAdder();
    private long value;

    private Counter newCounter(String name) {
        return TOPIC.pvar(name, "").per(THING).counter().of(thing);
    }

    @Benchmark
    public void counter() {
        counter.increment();
    }

    /** The floor: a field that no tool can see. */
    @Benchmark
    public void plainField() {
        value++;
    }

    /** Four counters in turn, as a send updates them. One alone in a loop must wait for its own last store. */
    @Benchmark
    @OperationsPerInvocation(4)
    public void counterInTurn() {
        counter.increment();
        second.increment();
        third.increment();
        fourth.increment();
    }

    @Benchmark
    @OperationsPerInvocation(4)
    public void micrometerInTurn() {
        micrometer.increment();
        secondMicrometer.increment();
        thirdMicrometer.increment();
        fourthMicrometer.increment();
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
