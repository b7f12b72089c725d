package mpi;

import io.mpit.core.collective.Communicators;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A communicator between two groups. A rank in a message names a process of the remote group. In a rooted collective,
 * the root passes {@link MPI#ROOT} and the rest of its group pass {@link MPI#PROC_NULL}.
 */
public final class Intercomm extends Comm {
    Intercomm() {}

    @Override
    public Intercomm dup() throws MPIException {
        return dupInto(new Intercomm());
    }

    @Override
    public Intercomm iDup() throws MPIException {
        return startDupInto(new Intercomm());
    }

    @Override
    public Intercomm dupWithInfo(@Nullable Info info) throws MPIException {
        return dupInto(new Intercomm(), info);
    }

    @Override
    public Intercomm clone() {
        return (Intercomm) super.clone();
    }

    public int getRemoteSize() throws MPIException {
        return getRemoteGroup().getSize();
    }

    public Group getRemoteGroup() throws MPIException {
        return new Group(Objects.requireNonNull(core().remoteGroup()));
    }

    /** Joins the two groups. The one that passes false comes first. */
    public Intracomm merge(boolean high) throws MPIException {
        return derive(new Intracomm(), core -> Communicators.merge(core, high));
    }

    /** A null communicator, since no job is spawned by another. */
    public static Intercomm getParent() throws MPIException {
        Library.check();
        return new Intercomm();
    }
}
