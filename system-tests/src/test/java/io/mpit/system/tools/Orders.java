package io.mpit.system.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.Mpit;
import io.mpit.MpitException;
import io.mpit.Pvar;
import io.mpit.PvarHandle;
import io.mpit.Session;
import java.util.List;
import mpi.MPI;
import mpi.MPIException;

/**
 * Each of six ranks opens and closes the tool interface in another order with {@code Init} and {@code Finalize}
 * (open-mpi/ompi#11485, #8860, pmodels/mpich#7954). While it is open, every pvar describes itself and binds, though
 * nothing is being measured (open-mpi/ompi#11492, #4162).
 */
public final class Orders {
    static final List<String> ALL = List.of("ocIF", "oIcF", "oIFc", "IocF", "IoFc", "IFoc");

    private Orders() {}

    public static void main(String[] arguments) throws MPIException {
        String order = ALL.get(Integer.parseInt(System.getenv("OMPI_COMM_WORLD_RANK")));
        StringBuilder phases = new StringBuilder(order);
        Mpit mpit = null;
        List<Pvar> listed = List.of();
        for (int step = 0; step < order.length(); step++) {
            switch (order.charAt(step)) {
                case 'o' -> mpit = Mpit.open();
                case 'I' -> MPI.Init(arguments);
                case 'F' -> {
                    for (int i = 0; i < 10; i++) MPI.COMM_WORLD.barrier();
                    MPI.Finalize();
                }
                default -> {
                    mpit.close();
                    mpit = null;
                }
            }
            if (mpit == null) continue;
            assertThat(mpit.pvars().subList(0, listed.size())).isEqualTo(listed);
            assertThat(mpit.cvar("comm_ring_size").description()).isNotBlank();
            listed = mpit.pvars();
            bindAll(mpit);
            phases.append(' ').append(mpit.snapshot().total("comm_phase"));
        }
        System.out.println(phases);
    }

    /** The handles are left running, for the next step or the last close to meet. */
    private static void bindAll(Mpit mpit) {
        Session session = mpit.newSession();
        for (Pvar pvar : mpit.pvars()) {
            assertThat(pvar.description()).as(pvar.name()).isNotBlank();
            try {
                PvarHandle handle = session.handle(pvar);
                handle.start();
                assertThat(handle.read().count()).isEqualTo(handle.count());
            } catch (MpitException refusal) {
                assertThat(refusal).hasMessageContaining("has no total");
            }
        }
    }
}
