package io.mpit.impl.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.Mpit;
import io.mpit.Pvar;
import io.mpit.PvarClass;
import io.mpit.PvarHandle;
import io.mpit.Session;
import io.mpit.impl.specimen.Checks;
import io.mpit.impl.specimen.Subject;
import io.mpit.impl.specimen.Way;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;

/** Random calls on handles give what a model gives that simply tells every handle of every change. */
class SessionModelTest {
    private static final int POOLS = 2;
    private static final List<String> PVARS =
            List.of("pool_tasks", "pool_queue", "pool_queue_highwatermark", "pool_queue_low");

    enum Verb {
        ALLOCATE,
        START,
        STOP,
        RESET,
        READ_RESET,
        WRITE,
        FREE,
        START_ALL,
        STOP_ALL,
        RESET_ALL,
        COUNT,
        MOVE,
        REPLACE_POOL
    }

    record Step(Verb verb, int which, int amount) {}

    @Provide
    Arbitrary<List<Step>> steps() {
        Arbitrary<Verb> verbs = Arbitraries.oneOf(
                Arbitraries.of(Verb.class),
                Arbitraries.of(Verb.ALLOCATE, Verb.START, Verb.MOVE, Verb.MOVE, Verb.COUNT));
        return Combinators.combine(
                        verbs,
                        Arbitraries.integers().between(0, 47).withDistribution(RandomDistribution.uniform()),
                        Arbitraries.integers().between(0, 20))
                .as(Step::new)
                .list()
                .ofMinSize(20)
                .ofMaxSize(80);
    }

    @Property(tries = 500, seed = "1")
    void inThisProcess(@ForAll("steps") List<Step> steps) {
        run(Way.OPEN, steps);
    }

    @Property(tries = 30, seed = "2")
    void attached(@ForAll("steps") List<Step> steps) {
        run(Way.ATTACH, steps);
    }

    @Property(tries = 8, seed = "3")
    void connected(@ForAll("steps") List<Step> steps) {
        run(Way.CONNECT, steps);
    }

    private static void run(Way way, List<Step> steps) {
        way.subject().add(0, "starts", 0);
        try (Mpit mpit = way.open()) {
            World world = new World(mpit, way.subject());
            for (Step step : steps) {
                world.take(step);
                world.handles.forEach(model -> assertThat(model.real.readLong())
                        .as("%s after %s", model.real.pvar().uniqueName(), step)
                        .isEqualTo(model.value));
            }
        } finally {
            way.subject().reset();
        }
    }

    /** A pool, or the total of all. */
    private static final class Thing {
        long id;
        long level;
    }

    private static final class Model {
        final PvarHandle real;
        final Session session;
        final Thing thing;
        final PvarClass kind;
        boolean running;
        boolean keepsMark;
        long value;

        Model(PvarHandle real, Session session, Thing thing) {
            this.real = real;
            this.session = session;
            this.thing = thing;
            this.kind = real.pvar().pvarClass();
            reset();
        }

        void reset() {
            value = kind.isSum() ? 0 : thing.level;
            keepsMark = running;
        }

        void start() {
            if (kind.isWatermark() && !keepsMark) {
                value = thing.level;
            }
            running = true;
            keepsMark = true;
            seeLevel();
        }

        void seeLevel() {
            if (running && !kind.isSum()) {
                value = switch (kind) {
                    case HIGHWATERMARK -> Math.max(value, thing.level);
                    case LOWWATERMARK -> Math.min(value, thing.level);
                    default -> thing.level;
                };
            }
        }
    }

    private static final class World {
        final Mpit mpit;
        final Subject subject;
        final List<Session> sessions;
        final Thing total = new Thing();
        final Thing[] pools = new Thing[POOLS];
        final List<Model> handles = new ArrayList<>();

        World(Mpit mpit, Subject subject) {
            this.mpit = mpit;
            this.subject = subject;
            this.sessions = List.of(mpit.newSession(), mpit.newSession());
            Arrays.setAll(pools, i -> newPool());
        }

        Thing newPool() {
            Thing pool = new Thing();
            pool.id = subject.publish("pool");
            return pool;
        }

        void take(Step step) {
            Thing pool = pools[step.which % POOLS];
            Session session = sessions.get(step.which % 2);
            switch (step.verb) {
                case ALLOCATE -> allocate(session, PVARS.get(step.which / 2 % 4), step.which / 8 % 3);
                case COUNT -> count(pool, step.amount);
                case MOVE -> {
                    subject.add(pool.id, "pool_queue", step.amount - pool.level);
                    total.level += step.amount - pool.level;
                    pool.level = step.amount;
                }
                case REPLACE_POOL -> {
                    subject.retire(pool.id);
                    total.level -= pool.level;
                    pools[step.which % POOLS] = newPool();
                }
                case START_ALL -> onAll(session, session::startAll, Model::start);
                case STOP_ALL -> onAll(session, session::stopAll, model -> model.running = false);
                case RESET_ALL -> onAll(session, session::resetAll, Model::reset);
                default -> {
                    if (!handles.isEmpty()) {
                        onOne(handles.get(step.which % handles.size()), step);
                    }
                }
            }
            handles.forEach(Model::seeLevel);
        }

        void allocate(Session session, String name, int on) {
            Pvar pvar = mpit.pvar(name);
            handles.add(
                    on == POOLS
                            ? new Model(session.handle(pvar), session, total)
                            : new Model(session.handle(pvar, Checks.pool(mpit, pools[on].id)), session, pools[on]));
        }

        void count(Thing pool, int amount) {
            subject.add(pool.id, "pool_tasks", amount);
            for (Model model : handles) {
                if (model.running && model.kind.isSum() && (model.thing == pool || model.thing == total)) {
                    model.value += amount;
                }
            }
        }

        void onAll(Session session, Runnable real, Consumer<Model> modelled) {
            real.run();
            handles.stream().filter(model -> model.session.equals(session)).forEach(modelled);
        }

        void onOne(Model model, Step step) {
            switch (step.verb) {
                case START -> {
                    model.real.start();
                    model.start();
                }
                case STOP -> {
                    model.real.stop();
                    model.running = false;
                }
                case RESET -> {
                    model.real.reset();
                    model.reset();
                }
                case READ_RESET -> {
                    assertThat(model.real.readReset()).isEqualTo(model.value);
                    model.reset();
                }
                case WRITE -> {
                    if (model.kind != PvarClass.LEVEL) {
                        model.real.write(step.amount);
                        model.value = step.amount;
                        model.keepsMark = true;
                    }
                }
                default -> {
                    model.real.close();
                    handles.remove(model);
                }
            }
        }
    }
}
