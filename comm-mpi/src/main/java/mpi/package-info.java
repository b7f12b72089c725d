/**
 * MPI for Java programs, with the signatures and behaviour of Open MPI's Java bindings. Start at {@link mpi.MPI} and
 * {@link mpi.Comm}.
 *
 * <p>The package translates calls into those of {@code io.mpit.core}, and failures back into error handlers and {@link
 * mpi.MPIException}. It holds no algorithm. Programs write {@code import mpi.*} and {@code import static mpi.MPI.*}, so
 * a new public class or a new public member of {@code MPI} can break one.
 */
@NullMarked
package mpi;

import org.jspecify.annotations.NullMarked;
