package io.mpit.impl.conformance;

import static io.mpit.ErrorCode.INVALID;
import static io.mpit.ErrorCode.INVALID_HANDLE;
import static io.mpit.ErrorCode.INVALID_INDEX;
import static io.mpit.ErrorCode.INVALID_NAME;
import static io.mpit.impl.specimen.Checks.refused;
import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.Binding;
import io.mpit.Catalog;
import io.mpit.Category;
import io.mpit.Cvar;
import io.mpit.CvarHandle;
import io.mpit.Enumeration;
import io.mpit.EventType;
import io.mpit.Mpit;
import io.mpit.MpitObject;
import io.mpit.Pvar;
import io.mpit.PvarClass;
import io.mpit.PvarHandle;
import io.mpit.Table;
import io.mpit.ValueType;
import io.mpit.Variable;
import io.mpit.Verbosity;
import io.mpit.impl.specimen.Specimen;
import io.mpit.provider.CvarBuilder;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MetadataTest extends Conformance {
    @Test
    void indicesAreDenseAndNamesUnique() {
        assertDense(mpit.pvars(), Pvar::index, Pvar::uniqueName, mpit::pvar);
        assertDense(mpit.cvars(), Cvar::index, Cvar::name, mpit::cvar);
        assertDense(mpit.events(), EventType::index, EventType::name, mpit::event);
        assertDense(mpit.tables(), Table::index, Table::name, mpit::table);
        assertDense(mpit.categories(), Category::index, Category::name, mpit::category);
    }

    private static <T> void assertDense(
            List<T> items, ToIntFunction<T> index, Function<T, String> name, Function<String, T> find) {
        assertThat(items).isNotEmpty();
        for (int i = 0; i < items.size(); i++) {
            T item = items.get(i);
            assertThat(index.applyAsInt(item)).isEqualTo(i);
            assertThat(index.applyAsInt(find.apply(name.apply(item)))).isEqualTo(i);
        }
    }

    @Test
    void listsOnlyGrow() {
        List<Pvar> pvars = mpit.pvars();
        List<Cvar> cvars = mpit.cvars();
        String late = declareLate();

        assertThat(mpit.pvars()).startsWith(pvars.toArray(Pvar[]::new)).contains(mpit.pvar(late));
        assertThat(mpit.cvars()).startsWith(cvars.toArray(Cvar[]::new)).contains(mpit.cvar(late));
        PvarHandle onAnOlderObject = started(late);
        subject.add(pool, late, 4);
        assertThat(onAnOlderObject.readLong()).isEqualTo(4);
    }

    @Test
    void aWithdrawnVariableKeepsItsPlace() {
        String late = declareLate();
        Pvar pvar = mpit.pvar(late);
        PvarHandle running = started(late);
        PvarHandle stopped = handle(late);
        CvarHandle cvar = setting(late);
        running.readLong();
        subject.withdraw(late);

        assertThat(mpit.pvar(late)).isEqualTo(pvar);
        assertThat(mpit.isActive(pvar)).isFalse();
        assertThat(mpit.snapshot().pvars()).doesNotContain(pvar);
        refused(INVALID_INDEX, () -> handle(late));
        refused(INVALID_INDEX, () -> setting(late));
        refused(INVALID_HANDLE, running::readLong);
        refused(INVALID_HANDLE, stopped::readLong);
        refused(INVALID_HANDLE, cvar::readLong);
        running.close();
        cvar.close();

        subject.declare(late);
        assertThat(handle(late).pvar()).isEqualTo(pvar);
    }

    @Test
    void aLevelAndItsWatermarkShareAName() {
        assertThat(mpit.pvar("pool_queue").pvarClass()).isEqualTo(PvarClass.LEVEL);
        Pvar peak = mpit.pvar("pool_queue", PvarClass.HIGHWATERMARK);
        assertThat(peak.name()).isEqualTo("pool_queue");
        assertThat(peak.uniqueName()).isEqualTo("pool_queue_highwatermark");
        refused(INVALID_NAME, () -> mpit.pvar("pool_queue", PvarClass.TIMER));
    }

    @Test
    void anUnknownNameGetsTheNearest() {
        assertThat(refused(INVALID_NAME, () -> mpit.pvar("pool_taks")))
                .hasMessageEndingWith("did you mean pool_tasks?");
        refused(INVALID_NAME, () -> mpit.cvar("POOL_MODE"));
        refused(INVALID_NAME, () -> mpit.event(""));
        refused(INVALID_NAME, () -> mpit.category("two\nlines"));
    }

    @Test
    void everyProcessDescribesAVariableAlike() {
        Specimen.HERE.pid();
        Catalog declared = Mpit.declarations();
        Category here = declared.category("pools");
        Category there = mpit.category("pools");

        assertThat(there)
                .usingRecursiveComparison()
                .ignoringFieldsMatchingRegexes(".*index")
                .isEqualTo(here);
        assertThat(mpit.pvar("starts").description()).isEmpty();
        assertThat(mpit.pvar("pool_loose").verbosity()).isEqualTo(Verbosity.TUNER_ALL);
        assertThat(session.handle(declared.pvar("pool_tasks")).pvar()).isEqualTo(mpit.pvar("pool_tasks"));
    }

    @Test
    void eachClassHasADatatypeThatTheStandardAllows() {
        assertThat(mpit.pvars()).extracting(Pvar::pvarClass).contains(PvarClass.values());
        for (Pvar pvar : mpit.pvars()) {
            switch (pvar.pvarClass()) {
                case STATE -> assertThat(pvar.datatype()).isEqualTo(ValueType.INT);
                case PERCENTAGE -> assertThat(pvar.datatype()).isEqualTo(ValueType.DOUBLE);
                case GENERIC -> assertThat(pvar.datatype()).isNotEqualTo(ValueType.CHAR);
                default -> assertThat(pvar.datatype()).isIn(ValueType.UINT64_T, ValueType.DOUBLE);
            }
        }
    }

    @Test
    void onlyIntegersHaveEnumerations() {
        Stream.<Variable>concat(mpit.pvars().stream(), mpit.cvars().stream())
                .filter(variable -> variable.enumeration() != null)
                .forEach(variable -> assertThat(variable.datatype()).isEqualTo(ValueType.INT));
        assertThat(mpit.pvar("pool_tasks").enumeration()).isNull();
        assertThat(mpit.pvar("pool_state").enumeration().items())
                .containsExactly(new Enumeration.Item("new", 0), new Enumeration.Item("running", 7));
    }

    @Test
    void aHandleNeedsALiveObjectOfItsKind() {
        MpitObject first = object(pool);
        MpitObject ofAnotherKind = new MpitObject(Binding.COMMUNICATOR, first.serial(), 0, "", Map.of());
        Pvar tasks = mpit.pvar("pool_tasks");

        assertThat(session.handle(mpit.pvar("starts"), ofAnotherKind).readLong())
                .isZero();
        refused(INVALID, () -> session.handle(tasks, ofAnotherKind));
        refused(INVALID, () -> session.handle(tasks, null));
        subject.retire(pool);
        refused(INVALID, () -> session.handle(tasks, first));
        refused(INVALID, () -> mpit.handle(mpit.cvar("pool_limit"), first));
        refused(INVALID, () -> mpit.register(mpit.event("pool_task"), first));
    }

    @Test
    void theCountMayDependOnTheObject() {
        long wide = subject.publish("wide");
        subject.fill(pool, "pool_workers", new long[] {5L << 32, -1L << 32});
        subject.fill(wide, "pool_workers", new long[5]);

        assertThat(handle("pool_tasks").count()).isEqualTo(1);
        assertThat(session.handle(mpit.pvar("pool_workers"), object(wide)).count())
                .isEqualTo(5);
        assertThat(started("pool_worker_owner").read().asLongs()).containsExactly(5, -1);
        assertThat(setting("pool_prefix").count()).isEqualTo(CvarBuilder.LONGEST_TEXT + 1);
    }

    @Test
    void objectsAreListedOldestFirst() {
        long second = subject.publish("second");
        subject.retire(pool);
        subject.publish("third");
        subject.rename(second, "größer, \"zwei\"");

        assertThat(mpit.catalog().bindings()).contains(Specimen.POOL);
        assertThat(mpit.objects(Specimen.POOL))
                .extracting(MpitObject::name)
                .containsExactly("größer, \"zwei\"", "third");
        assertThat(object(second).labels()).isEqualTo(Map.of("colour", "red"));
        assertThat(mpit.objects(Binding.WIN)).isEmpty();
    }

    @Test
    void categoriesNestAndOnlyGain() {
        int stamp = mpit.catalog().changed();
        List<Pvar> members = mpit.category("late").pvars();
        String late = declareLate();

        assertThat(mpit.catalog().changed()).isGreaterThan(stamp);
        assertThat(mpit.category("late").pvars())
                .containsExactlyElementsOf(Stream.concat(members.stream(), Stream.of(mpit.pvar(late)))
                        .toList());
        assertThat(mpit.category("specimen").categories())
                .extracting(Category::name)
                .containsExactly("late", "pools");
        assertThat(mpit.category("late").categories()).containsExactly(mpit.category("pools"));
        assertThat(mpit.category("pools").events()).containsExactly(mpit.event("pool_task"));
        assertThat(mpit.category("pools").cvars())
                .allMatch(cvar -> cvar.category().equals("pools"))
                .hasSize(8);
    }
}
