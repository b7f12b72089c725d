package mpi;

import io.mpit.core.collective.Communicators;
import io.mpit.core.error.CommException;
import io.mpit.core.group.Cartesian;
import org.jspecify.annotations.Nullable;

/** A communicator whose ranks form a grid, in row-major order. */
public final class CartComm extends Intracomm {
    CartComm() {}

    @Override
    public CartComm dup() throws MPIException {
        return dupInto(new CartComm());
    }

    @Override
    public CartComm iDup() throws MPIException {
        return startDupInto(new CartComm());
    }

    @Override
    public CartComm dupWithInfo(@Nullable Info info) throws MPIException {
        return dupInto(new CartComm(), info);
    }

    @Override
    public CartComm clone() {
        return (CartComm) super.clone();
    }

    public CartParms getTopo() throws MPIException {
        Cartesian grid = grid();
        return new CartParms(grid.dims(), grid.periods(), grid.coordinates(getRank()));
    }

    /** The rank at some coordinates, which wrap around in periodic dimensions. */
    public int getRank(int[] coords) throws MPIException {
        try {
            return grid().rankAt(coords);
        } catch (CommException e) {
            throw raise(e);
        }
    }

    public int[] getCoords(int rank) throws MPIException {
        try {
            return grid().coordinates(rank);
        } catch (CommException e) {
            throw raise(e);
        }
    }

    /** Whom to receive from and send to, in order to move data {@code disp} steps along a dimension. */
    public ShiftParms shift(int direction, int disp) throws MPIException {
        try {
            Cartesian grid = grid();
            return new ShiftParms(
                    grid.shift(getRank(), direction, -(long) disp), grid.shift(getRank(), direction, disp));
        } catch (CommException e) {
            throw raise(e);
        }
    }

    /** Cuts the grid into smaller ones that keep the chosen dimensions, and returns the caller's. */
    public CartComm sub(boolean[] remainDims) throws MPIException {
        return derive(new CartComm(), core -> Communicators.subgrid(core, remainDims));
    }

    /** The rank that the caller would have in such a grid, or {@link MPI#UNDEFINED}. */
    public int map(int[] dims, boolean[] periods) throws MPIException {
        try {
            return Communicators.map(core(), new Cartesian(dims, periods).size());
        } catch (CommException e) {
            throw raise(e);
        }
    }

    /** Fills the zeros of {@code dims}, as evenly as can be, to make a grid of {@code nnodes} ranks. */
    public static void createDims(int nnodes, int[] dims) throws MPIException {
        Library.check();
        try {
            Cartesian.createDims(nnodes, dims);
        } catch (CommException e) {
            throw Errors.raise(e);
        }
    }

    private Cartesian grid() throws MPIException {
        return topology(Cartesian.class, "a grid");
    }
}
