package io.mpit.impl.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import io.mpit.EventRing;
import io.mpit.EventRing.WhenFull;
import io.mpit.Field;
import io.mpit.Mpit;
import io.mpit.PvarHandle;
import io.mpit.Table;
import io.mpit.provider.Counter;
import io.mpit.provider.Emitter;
import io.mpit.provider.Kind;
import io.mpit.provider.Level;
import io.mpit.provider.Metric;
import io.mpit.provider.Published;
import io.mpit.provider.TableWriter;
import io.mpit.provider.Topic;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.JJ_Result;
import org.openjdk.jcstress.infra.results.J_Result;

/** Races between a page's writer and a reader. An outcome that is not listed is a failure. */
public final class Publication {
    private static final Topic TOPIC = Topic.of("stress", "");
    private static final Kind KIND = Kind.of("thing");
    private static final Metric<Counter> SUM = TOPIC.pvar("sum", "").per(KIND).counter();
    private static final Metric<Level> LEVEL =
            TOPIC.pvar("peak", "").peakOf(TOPIC.pvar("level", "").per(KIND).level());
    private static final Metric<TableWriter> PAIRS = TOPIC.table("pairs", "", KIND, 1, Field.of("a"), Field.of("b"));
    private static final Emitter PAIR = TOPIC.event("pair", "").fields("a", "b");
    private static final Mpit MPIT = Mpit.open();

    private Publication() {}

    // There is one page in a process, so the states of a run share its objects and look at differences.

    /** An object's sum moves to the totals while the total is read. */
    @JCStressTest
    @Outcome(id = "0", expect = ACCEPTABLE, desc = "It is counted once, and never before it was added.")
    @State
    public static class Retiring {
        private static final PvarHandle TOTAL = started(MPIT.newSession().handle(MPIT.pvar("sum")));
        private static volatile long begun;
        private static volatile long added;

        @Actor
        public void writer() {
            long next = added + 1;
            try (Published thing = KIND.publish("thing")) {
                begun = next;
                SUM.of(thing).increment();
                added = next;
            }
        }

        @Actor
        public void reader(J_Result error) {
            long least = added;
            long total = TOTAL.readLong();
            error.r1 = total - Math.clamp(total, least, begun);
        }
    }

    /** An object is listed while it is published, renamed and freed. */
    @JCStressTest
    @Outcome(id = "0", expect = ACCEPTABLE, desc = "No listed object has another's description.")
    @State
    public static class Listing {
        private static long next;

        @Actor
        public void writer() {
            long id = ++next;
            try (Published thing = KIND.publish("new " + id, id, null, Map.of())) {
                thing.rename("renamed " + id);
            }
        }

        @Actor
        public void reader(J_Result wrong) {
            wrong.r1 = MPIT.objects(KIND.binding()).stream()
                    .filter(thing -> !thing.name().endsWith(" " + thing.id()))
                    .count();
        }
    }

    /** A table is read while it is rewritten. */
    @JCStressTest
    @Outcome(id = "0", expect = ACCEPTABLE, desc = "Both cells are of one version.")
    @State
    public static class Rewriting {
        private static final Published THING = KIND.publish("thing");
        private static final TableWriter WRITER = PAIRS.of(THING);
        private static final Table TABLE = MPIT.table("pairs");
        private static long next;

        @Actor
        public void writer() {
            WRITER.begin();
            WRITER.row().put(++next).put(next);
            WRITER.end();
        }

        @Actor
        public void reader(J_Result difference) {
            difference.r1 = MPIT.read(TABLE, THING)
                    .filter(rows -> rows.size() > 0)
                    .map(rows -> rows.get(0, 0) - rows.get(0, 1))
                    .orElse(0L);
        }
    }

    /** A mark is read while the level peaks and another mark's reset folds that peak away. */
    @JCStressTest
    @Outcome(id = "0", expect = ACCEPTABLE, desc = "No peak is lost.")
    @State
    public static class Folding {
        private static final Published THING = KIND.publish("thing");
        private static final Level WRITER = LEVEL.of(THING);
        private static final PvarHandle WATCHED = started(MPIT.newSession().handle(MPIT.pvar("peak"), THING));
        private static final PvarHandle RESET = started(MPIT.newSession().handle(MPIT.pvar("peak"), THING));
        private static volatile long reached;

        @Actor
        public void writer() {
            long peak = reached + 1;
            WRITER.set(peak);
            WRITER.set(0);
            reached = peak;
            RESET.reset();
        }

        @Actor
        public void reader(J_Result missed) {
            long least = reached;
            missed.r1 = Math.max(0, least - WATCHED.readLong());
        }
    }

    /** Two threads record events in a small ring while one of them drains it. */
    @JCStressTest
    @Outcome(id = "0, 0", expect = ACCEPTABLE, desc = "No event is torn, and each is delivered or counted as dropped.")
    @State
    public static class Recording {
        private static final EventRing RING = MPIT.ring(List.of(PAIR.type()), 4, WhenFull.DROP);
        private static final AtomicLong RAISED = new AtomicLong();
        private static final AtomicLong DELIVERED = new AtomicLong();

        @Actor
        public void writer() {
            long number = RAISED.incrementAndGet();
            PAIR.emit(number, number);
        }

        @Actor
        public void writerAndReader(JJ_Result result) {
            writer();
            drain(result);
        }

        @Arbiter
        public void account(JJ_Result result) {
            drain(result);
            result.r2 = RAISED.get() - DELIVERED.get() - RING.dropped();
        }

        private static synchronized void drain(JJ_Result result) {
            DELIVERED.addAndGet(RING.drain(event -> result.r1 |= event.get(0) - event.get(1)));
        }
    }

    private static PvarHandle started(PvarHandle handle) {
        handle.start();
        return handle;
    }
}
