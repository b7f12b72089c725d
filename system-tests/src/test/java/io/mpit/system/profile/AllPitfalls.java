package io.mpit.system.profile;

import io.mpit.Mpit;
import io.mpit.examples.Pitfalls;
import io.mpit.sampler.profile.ProfileFolder;
import io.mpit.sampler.profile.Profiler;
import java.io.IOException;
import java.nio.file.Path;
import mpi.MPI;
import mpi.MPIException;

/** Profiles each pitfall into a folder of its name, with the profiler as a library. */
final class AllPitfalls {
    private AllPitfalls() {}

    public static void main(String[] args) throws MPIException, IOException, InterruptedException {
        MPI.Init(args);
        try (Mpit mpit = Mpit.open()) {
            for (Pitfalls.Kind kind : Pitfalls.Kind.values()) {
                if (kind == Pitfalls.Kind.WRONG_ORDER) continue;
                try (Profiler profiler = Profiler.paused(mpit, Profiler.DEFAULT_INTERVAL, true)) {
                    MPI.COMM_WORLD.barrier();
                    profiler.resume();
                    Pitfalls.run(kind, false);
                    new ProfileFolder(Path.of(args[0], kind.key())).write(profiler.stop());
                }
            }
        }
        MPI.Finalize();
    }
}
