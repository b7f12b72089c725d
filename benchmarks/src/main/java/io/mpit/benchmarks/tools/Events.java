package io.mpit.benchmarks.tools;

import io.mpit.EventCallback;
import io.mpit.EventRing;
import io.mpit.Mpit;
import io.mpit.provider.Emitter;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** One event with five fields, its timestamp included. */
@State(Scope.Thread)
public class Events {
    private static final int CAPACITY = 1 << 14;
    private static final Emitter UNHEARD = emitter("unheard");
    private static final Emitter RECORDED = emitter("recorded");
    private static final Emitter CALLED_BACK = emitter("called_back");

    private final EventRing ring;
    private long raised;
    private long sum;
    private final EventCallback consumer = event -> sum += event.get(4);

    public Events() {
        Mpit mpit = Mpit.open();
        ring = mpit.ring(List.of(RECORDED.type()), CAPACITY, EventRing.WhenFull.DROP);
        mpit.subscribe(CALLED_BACK.type(), consumer);
    }

    private static Emitter emitter(String name) {
        return Publisher.TOPIC.event(name, "").fields("communicator", "peer", "tag", "bytes", "sequence");
    }

    @Benchmark
    public void noSubscriber() {
        UNHEARD.emit(0, 1, 2, 8, raised++);
    }

    /** The same thread drains the ring before it fills, so that cost is included and nothing is dropped. */
    @Benchmark
    public void ring() {
        RECORDED.emit(0, 1, 2, 8, raised++);
        if (raised % CAPACITY == 0) ring.drain(consumer);
    }

    @Benchmark
    public void callback() {
        CALLED_BACK.emit(0, 1, 2, 8, raised++);
    }

    /** The part of each event that is the machine's. */
    @Benchmark
    public long clock() {
        return System.nanoTime();
    }
}
