package mpi;

import static io.mpit.core.group.Group.ABSENT;

import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An ordered set of processes. Making one needs no communication. */
public final class Group implements Freeable {
    private io.mpit.core.group.@Nullable Group members;

    Group(io.mpit.core.group.Group members) {
        this.members = members;
    }

    public int getSize() throws MPIException {
        return members().size();
    }

    /** The caller's rank, or {@link MPI#UNDEFINED} if it is not a member. */
    public int getRank() throws MPIException {
        return orUndefined(members().rankOf(Library.worldRank()));
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A group is a handle.
    public void free() throws MPIException {
        members();
        // The constant is shared by the whole program, so it must stay usable.
        if (this != MPI.GROUP_EMPTY) members = null;
    }

    public boolean isNull() {
        return members == null;
    }

    /** The given members, in the given order. */
    public Group incl(int[] ranks) throws MPIException {
        return select(all -> all.include(ranks));
    }

    public Group excl(int[] ranks) throws MPIException {
        return select(all -> all.exclude(ranks));
    }

    /** Each range is {first, last, stride}. */
    public Group rangeIncl(int[][] ranges) throws MPIException {
        return select(all -> all.includeRanges(ranges));
    }

    public Group rangeExcl(int[][] ranges) throws MPIException {
        return select(all -> all.excludeRanges(ranges));
    }

    /** The members of the first group, then those that are only in the second. */
    public static Group union(Group group1, Group group2) throws MPIException {
        return new Group(group1.members().union(group2.members()));
    }

    public static Group intersection(Group group1, Group group2) throws MPIException {
        return new Group(group1.members().intersection(group2.members()));
    }

    public static Group difference(Group group1, Group group2) throws MPIException {
        return new Group(group1.members().difference(group2.members()));
    }

    /** {@link MPI#IDENT}, {@link MPI#SIMILAR} for the same members in another order, or {@link MPI#UNEQUAL}. */
    public static int compare(Group group1, Group group2) throws MPIException {
        return switch (group1.members().compare(group2.members())) {
            case IDENTICAL -> MPI.IDENT;
            case SIMILAR -> MPI.SIMILAR;
            case UNEQUAL -> MPI.UNEQUAL;
        };
    }

    /** The ranks in the second group of some members of the first; {@link MPI#UNDEFINED} for one that it lacks. */
    public static int[] translateRanks(Group group1, int[] ranks1, Group group2) throws MPIException {
        io.mpit.core.group.Group from = group1.members();
        io.mpit.core.group.Group to = group2.members();
        int[] ranks2 = new int[ranks1.length];
        try {
            for (int i = 0; i < ranks1.length; i++) {
                ranks2[i] = ranks1[i] == MPI.PROC_NULL ? MPI.PROC_NULL : orUndefined(from.translate(ranks1[i], to));
            }
        } catch (CommException e) {
            throw Errors.raise(e);
        }
        return ranks2;
    }

    /** The members, for a call that hands a failure to its communicator's handler. */
    io.mpit.core.group.Group live() {
        if (members == null) throw new CommException(ErrorClass.GROUP, "the group has been freed");
        return members;
    }

    private io.mpit.core.group.Group members() throws MPIException {
        Library.check();
        try {
            return live();
        } catch (CommException e) {
            throw Errors.raise(e);
        }
    }

    private Group select(UnaryOperator<io.mpit.core.group.Group> selection) throws MPIException {
        try {
            return new Group(selection.apply(members()));
        } catch (CommException e) {
            throw Errors.raise(e);
        }
    }

    private static int orUndefined(int rank) {
        return rank == ABSENT ? MPI.UNDEFINED : rank;
    }
}
