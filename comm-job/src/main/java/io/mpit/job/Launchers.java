package io.mpit.job;

import io.mpit.job.pmi.PmiServer;
import java.net.UnixDomainSocketAddress;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Recognises the launcher from the environment that it gave this process. */
final class Launchers {
    private Launchers() {}

    static Job join(Map<String, String> variables) {
        Environment environment = new Environment(variables);
        String socket = variables.get(PmiServer.SOCKET_VARIABLE);
        if (socket != null) {
            Placement placement = environment.underMpitRun();
            PmiLink link = new SocketLink(UnixDomainSocketAddress.of(socket));
            link.introduce(placement.rank());
            return new PmiJob(link, link.init(), placement, true);
        }
        String name = variables.get(Placement.JOB_NAME);
        if (environment.has("PMI_FD")) {
            PmiLink link = new DescriptorLink(environment.number("PMI_FD"));
            String store = link.init();
            return new PmiJob(link, store, environment.underPmi(name, store), false);
        }
        if (environment.has("PMI_PORT")) {
            throw portMode();
        }
        if (environment.has("PMIX_NAMESPACE")) return PmixJob.join(environment, name);
        environment.refuseUnjoinable();
        String id = variables.get(Placement.JOB_ID);
        return new SoloJob(name == null ? mainName() : name, id == null ? JobIds.random() : id);
    }

    static Placement placement(Map<String, String> variables, @Nullable String name, String soloName) {
        Environment environment = new Environment(variables);
        if (environment.has(PmiServer.SOCKET_VARIABLE)) return environment.underMpitRun();
        if (environment.has("PMI_FD")) {
            // Slurm answers one init only, so the rank's JVM must be the first to speak there.
            String store = environment.isSlurmTask() ? "" : new DescriptorLink(environment.number("PMI_FD")).init();
            return environment.underPmi(name, store);
        }
        if (environment.has("PMI_PORT")) throw portMode();
        if (environment.has("PMIX_NAMESPACE")) return environment.underPmix(name);
        environment.refuseUnjoinable();
        return new Placement(name == null ? soloName : name, JobIds.random(), 0, 1, 0, 1);
    }

    private static JobException portMode() {
        return new JobException("the launcher offers PMI on a port (PMI_PORT), and mpit joins only through"
                + " PMI_FD or PMIx; with MPICH's mpiexec, leave out -pmi-port");
    }

    private static String mainName() {
        String command = System.getProperty("sun.java.command", "java");
        int space = command.indexOf(' ');
        String main = space < 0 ? command : command.substring(0, space);
        return JobNames.of(System.getProperty("jdk.launcher.sourcefile", main));
    }
}
