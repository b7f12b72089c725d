package io.mpit.system.mpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import mpi.Comm;
import mpi.Datatype;
import mpi.Info;
import mpi.MPI;
import mpi.MPIException;

/** Inquiries, attributes, names, {@code Info} and the hints. */
final class EnvironmentChecks extends Checks {
    private static final List<String> HINTS = List.of(
            "mpi_assert_allow_overtaking",
            "mpi_assert_no_any_tag",
            "mpi_assert_no_any_source",
            "mpi_assert_exact_length");

    private static Info info(String key, String value) throws MPIException {
        Info info = new Info();
        info.set(key, value);
        return info;
    }

    @Check
    void theJobDescribesItself() throws Exception {
        FutureTask<Boolean> elsewhere = new FutureTask<>(MPI::isThreadMain);
        Thread.ofVirtual().start(elsewhere);
        assertThat(List.of(MPI.isThreadMain(), elsewhere.get())).containsExactly(true, false);
        assertThat(MPI.queryThread()).isEqualTo(MPI.THREAD_MULTIPLE);

        long before = System.nanoTime();
        double start = MPI.wtime();
        world.barrier();
        assertThat(MPI.wtime() - start).isBetween(MPI.wtick(), (System.nanoTime() - before) / 1e9 + MPI.wtick());

        assertThat(MPI.INFO_ENV.get("host")).isEqualTo(MPI.getProcessorName()).isNotBlank();
        assertThat(MPI.INFO_ENV.get("maxprocs")).isEqualTo(Integer.toString(size));
        assertThat(MPI.INFO_ENV.get("command")).isEqualTo(Checks.class.getName());
        assertThat(MPI.INFO_ENV.get("thread_level")).isEqualTo("MPI_THREAD_MULTIPLE");
        fails(MPI.ERR_INFO, MPI.INFO_ENV::free);
    }

    @Check
    void predefinedAttributesCanOnlyBeRead() throws MPIException {
        List<Object> values = new ArrayList<>();
        for (int key = MPI.TAG_UB; key <= MPI.UNIVERSE_SIZE; key++) values.add(world.getAttr(key));
        assertThat(values)
                .containsExactly(Integer.MAX_VALUE, MPI.PROC_NULL, MPI.ANY_SOURCE, false, 0, MPI.ERR_LASTCODE, size);
        assertThat(world.dup().getAttr(MPI.TAG_UB)).isEqualTo(Integer.MAX_VALUE);
        assertThat(world.split(0, 0).getAttr(MPI.TAG_UB)).isNull();
        fails(MPI.ERR_KEYVAL, () -> world.setAttr(MPI.TAG_UB, 1));
        fails(MPI.ERR_KEYVAL, () -> world.deleteAttr(MPI.HOST));
    }

    @Check
    void attributesAreSnapshotsThatDupCopies() throws MPIException {
        int key = Comm.createKeyval();
        Comm comm = world.dup();
        assertThat(comm.getAttr(key)).isNull();
        int[] value = {1};
        comm.setAttr(key, value);
        value[0] = 2;
        ((int[]) comm.getAttr(key))[0] = 3;
        Comm copy = comm.dup();
        comm.deleteAttr(key);
        assertThat(comm.getAttr(key)).isNull();
        fails(MPI.SUCCESS, () -> comm.setAttr(key, new Object()));
        fails(MPI.ERR_KEYVAL, () -> MPI.INT.getAttr(key));

        Comm.freeKeyval(key);
        assertThat(copy.getAttr(key)).isEqualTo(new int[] {1});
        fails(MPI.ERR_KEYVAL, () -> comm.getAttr(key));
        fails(MPI.ERR_KEYVAL, () -> Comm.freeKeyval(key));

        int typeKey = Datatype.createKeyval();
        MPI.INT.setAttr(typeKey, "text");
        Datatype type = MPI.INT.dup();
        MPI.INT.deleteAttr(typeKey);
        assertThat(MPI.INT.getAttr(typeKey)).isNull();
        assertThat(type.getAttr(typeKey)).isEqualTo("text");
        Datatype.freeKeyval(typeKey);
    }

    @Check
    void communicatorsHaveNames() throws MPIException {
        Comm comm = world.dup();
        assertThat(List.of(world.getName(), MPI.COMM_SELF.getName(), comm.getName()))
                .containsExactly("MPI_COMM_WORLD", "MPI_COMM_SELF", "");
        comm.setName("a*,b=c:\"d\"\n");
        assertThat(comm.getName()).isEqualTo("a*,b=c:\"d\"\n");
        comm.setName("x".repeat(100));
        assertThat(comm.getName()).hasSize(MPI.MAX_OBJECT_NAME - 1);
    }

    @Check
    void infoKeepsKeysInOrder() throws MPIException {
        Info info = info("b", "1");
        info.set("a", "2");
        info.set("b", "3");
        Info copy = info.clone();
        assertThat(List.of(info.getKey(0), info.getKey(1), info.get("b"))).containsExactly("b", "a", "3");
        info.delete("b");
        assertThat(info.get("b")).isNull();
        assertThat(List.of(info.size(), info.dup().size(), copy.size())).containsExactly(1, 1, 2);

        fails(MPI.ERR_INFO_NOKEY, () -> info.delete("b"));
        fails(MPI.ERR_INFO_KEY, () -> info.set("k".repeat(MPI.MAX_INFO_KEY + 1), "v"));
        fails(MPI.ERR_INFO_VALUE, () -> info.set("k", "v".repeat(MPI.MAX_INFO_VAL + 1)));
        fails(MPI.ERR_ARG, () -> info.getKey(1));
        info.free();
        assertThat(List.of(info.isNull(), MPI.INFO_NULL.isNull(), copy.isNull()))
                .containsExactly(true, true, false);
        fails(MPI.ERR_INFO, info::size);
    }

    @Check
    void hintsAreSetReadAndInherited() throws MPIException {
        for (String hint : HINTS) {
            Comm comm = world.dupWithInfo(info(hint, " True "));
            comm.setInfo(info("unknown", "ignored"));
            for (Info used : List.of(comm.getInfo(), comm.dup().getInfo())) {
                assertThat(used.size()).isEqualTo(HINTS.size());
                for (String key : HINTS) assertThat(used.get(key)).isEqualTo(Boolean.toString(key.equals(hint)));
            }
            assertThat(comm.dupWithInfo(MPI.INFO_NULL).getInfo().get(hint)).isEqualTo("false");
            comm.setInfo(info(hint, "false"));
            assertThat(comm.getInfo().get(hint)).isEqualTo("false");
            assertThat(fails(MPI.ERR_INFO_VALUE, () -> comm.setInfo(info(hint, "perhaps"))))
                    .contains(hint, "perhaps");
        }
    }

    @Check
    void aBrokenHintIsAnError() throws MPIException {
        int[] data = new int[2];
        Comm noAnyTag = world.dupWithInfo(info("mpi_assert_no_any_tag", "true"));
        assertThat(fails(MPI.ERR_TAG, () -> noAnyTag.recv(data, 1, MPI.INT, previous, MPI.ANY_TAG)))
                .contains("mpi_assert_no_any_tag");
        Comm noAnySource = world.dupWithInfo(info("mpi_assert_no_any_source", "true"));
        assertThat(fails(MPI.ERR_RANK, () -> noAnySource.iRecv(data, 1, MPI.INT, MPI.ANY_SOURCE, 0)))
                .contains("mpi_assert_no_any_source");
        Comm exact = world.dupWithInfo(info("mpi_assert_exact_length", "true"));
        exact.send(data, 1, MPI.INT, next, 0);
        assertThat(fails(MPI.ERR_COUNT, () -> exact.recv(data, 2, MPI.INT, previous, 0)))
                .contains("mpi_assert_exact_length");
    }
}
