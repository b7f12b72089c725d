package io.mpit.spring;

import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.mpit.micrometer.MpitMetrics;
import io.mpit.micrometer.PrometheusHistograms;
import java.io.IOException;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** Passes 100 messages round a ring, and then serves {@code /actuator/prometheus} until rank 0's input ends. */
@SpringBootApplication(proxyBeanMethods = false)
public class RingApplication {
    /** Spring binds this to every registry, and closes it in the end. */
    @Bean
    MpitMetrics mpitMetrics() {
        return new MpitMetrics();
    }

    @Bean
    ApplicationRunner histogramBuckets(PrometheusMeterRegistry registry, MpitMetrics metrics) {
        return _ -> registry.getPrometheusRegistry().register(new PrometheusHistograms(metrics::series));
    }

    public static void main(String[] arguments) throws IOException, MPIException {
        MPI.Init(arguments);
        try (var _ = SpringApplication.run(RingApplication.class, arguments)) {
            Intracomm world = MPI.COMM_WORLD;
            int next = (world.getRank() + 1) % world.getSize();
            long[] token = {world.getRank()};
            for (int i = 0; i < 100; i++) world.sendRecvReplace(token, 1, MPI.LONG, next, 0, MPI.ANY_SOURCE, 0);
            System.out.println("rank " + world.getRank() + " has passed its messages");
            if (world.getRank() == 0) System.in.readAllBytes();
            world.barrier();
        }
        MPI.Finalize();
    }
}
