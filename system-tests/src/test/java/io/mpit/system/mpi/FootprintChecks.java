package io.mpit.system.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.management.ThreadMXBean;
import io.mpit.Binding;
import io.mpit.Mpit;
import io.mpit.PvarHandle;
import io.mpit.Session;
import java.lang.management.ManagementFactory;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;

/** What calls cost in memory, on two ranks. */
final class FootprintChecks extends Checks {
    private static final int ROUNDS = 20_000;

    /** A header, three ints, a long and a flag. */
    private static final int STATUS_BYTES = 40;

    private interface Call {
        void make() throws MPIException;
    }

    private static long garbagePerCall(Call call) throws MPIException {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        for (int i = 0; i < ROUNDS; i++) call.make();
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < ROUNDS; i++) call.make();
        return (threads.getCurrentThreadAllocatedBytes() - before) / ROUNDS;
    }

    @Check
    void blockingCallsMakeNoGarbageButTheirStatus() throws MPIException {
        // A sleep allocates in the JDK, so these calls are made where nothing has to wait.
        Comm self = MPI.COMM_SELF;
        int[] array = new int[2];
        IntBuffer buffer = direct(0, 0);
        assertThat(garbagePerCall(() -> {
                    self.send(array, 2, MPI.INT, 0, 0);
                    self.recv(buffer, 2, MPI.INT, 0, 0);
                }))
                .isLessThanOrEqualTo(STATUS_BYTES);
        assertThat(garbagePerCall(() -> self.sendRecv(buffer, 2, MPI.INT, 0, 0, array, 2, MPI.INT, 0, 0)))
                .isLessThanOrEqualTo(STATUS_BYTES);
        assertThat(garbagePerCall(() -> self.allReduce(array, buffer, 2, MPI.INT, MPI.SUM)))
                .isZero();
    }

    @Check
    void aHundredThousandCommunicatorsLeaveHeapPageAndBeansFlat() throws Exception {
        try (Mpit mpit = Mpit.open()) {
            Path page = mpit.page().orElseThrow().path();
            int communicators = mpit.objects(Binding.COMMUNICATOR).size();
            churn(5_000);
            awaitBeans(communicators);
            long pageBytes = Files.size(page);
            long heapBytes = liveHeap();

            churn(100_000);
            awaitBeans(communicators);
            assertThat(mpit.objects(Binding.COMMUNICATOR)).hasSize(communicators);
            assertThat(Files.size(page)).isEqualTo(pageBytes);
            assertThat(liveHeap() - heapBytes)
                    .as("under ten bytes a communicator")
                    .isLessThan(1_000_000);
        }
    }

    private void churn(int count) throws MPIException {
        int[] data = new int[1];
        for (int i = 0; i < count; i++) {
            Comm comm = i % 2 == 0 ? world.dup() : world.split(0, 0);
            comm.sendRecvReplace(data, 1, MPI.INT, partner, i, partner, i);
            comm.free();
        }
    }

    private static void awaitBeans(int count) throws MalformedObjectNameException {
        ObjectName beans = new ObjectName("io.mpit:type=Communicator,*");
        await().atMost(Duration.ofMinutes(2))
                .until(() -> ManagementFactory.getPlatformMBeanServer()
                                .queryNames(beans, null)
                                .size()
                        == count);
    }

    private static long liveHeap() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    @Check
    void toolsBindToACommAsItIs() throws MPIException {
        Comm comm = world.dup();
        try (Mpit mpit = Mpit.open();
                Session session = mpit.newSession()) {
            PvarHandle sent = session.handle(mpit.pvar("comm_messages_sent"), comm);
            sent.start();
            comm.sendRecvReplace(new int[1], 1, MPI.INT, partner, 0, partner, 0);
            world.sendRecvReplace(new int[1], 1, MPI.INT, partner, 0, partner, 0);
            assertThat(sent.readLong()).isEqualTo(1);
        }
        comm.free();
    }
}
