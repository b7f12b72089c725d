package io.mpit.core;

import io.mpit.MpitException;
import io.mpit.core.collective.WorldTuning;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import io.mpit.core.group.Group;
import io.mpit.job.Job;
import io.mpit.job.JobException;
import io.mpit.provider.ThisProcess;
import io.mpit.provider.ToolHost;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One rank of a job: where its communicators come from. Any number of threads may use it at once. */
public final class Endpoint implements AutoCloseable {
    /** How far the process's rank has got, as {@code comm_phase} shows it. */
    enum Phase {
        NOT_STARTED,
        RUNNING,
        FINALIZING,
        FINALIZED,
        FAILED
    }

    /** The use of threads that a program has declared. Every level gets full thread safety. */
    public enum ThreadLevel {
        SINGLE,
        FUNNELED,
        SERIALIZED,
        MULTIPLE
    }

    private final Engine engine;
    private final Completions completions;
    private final BufferedSends bufferedSends;
    private final Set<Communicator> communicators = ConcurrentHashMap.newKeySet();
    private final Communicator world;
    private final Communicator self;
    private final WorldTree finalBarrier;

    /** Null unless this is the process's own rank. */
    private final @Nullable ToolHost tools;

    private boolean closed;

    private Endpoint(Engine engine, @Nullable ToolHost tools) {
        this.engine = engine;
        this.tools = tools;
        completions = new Completions(engine);
        bufferedSends = new BufferedSends(engine);
        finalBarrier = new WorldTree(engine, Channel.Role.FINALIZE);
        world = make(Channels.WORLD, Group.range(0, engine.size), null, "MPI_COMM_WORLD");
        self = make(engine.channels.selfId(), Group.range(engine.rank, 1), null, "MPI_COMM_SELF");
        declareThreadLevel(ThreadLevel.MULTIPLE);
    }

    /**
     * Makes this process a rank of its launcher's job, or of a job of one, and runs the tools that are configured.
     *
     * @throws CommException in one line, for a bad setting, a missing tool or a job that cannot be joined
     */
    public static Endpoint join() {
        return join(_ -> {});
    }

    /** As {@link #join()}. A dialect gets the endpoint before tools hear of it, so that they can use the dialect. */
    public static Endpoint join(Consumer<Endpoint> ready) {
        try {
            ToolHost tools = ToolHost.start();
            Job job = Job.join();
            TcpSettings.adaptDefaultsTo(job);
            ThisProcess.identify(job.name(), job.id(), job.rank(), job.size());
            Endpoint endpoint = open(job, tools);
            ThisProcess.keepPageAtExit(true);
            endpoint.enter(Phase.RUNNING);
            ready.accept(endpoint);
            tools.initialized(job.rank(), job.size(), new WorldTree(endpoint.engine, Channel.Role.TOOLS));
            return endpoint.announced();
        } catch (MpitException | JobException e) {
            throw new CommException(ErrorClass.OTHER, String.valueOf(e.getMessage()), e);
        }
    }

    /** Makes a rank of any job, such as one {@linkplain Job#inMemory in memory}. It returns once all ranks have called. */
    public static Endpoint open(Job job) {
        return open(job, null).announced();
    }

    private static Endpoint open(Job job, @Nullable ToolHost tools) {
        Engine engine;
        try {
            engine = new Engine(job);
        } catch (IOException e) {
            throw new CommException(ErrorClass.OTHER, String.valueOf(e.getMessage()), e);
        }
        try {
            Endpoint endpoint = new Endpoint(engine, tools);
            job.onRankEnded(engine.failures);
            WorldTuning.propose(job);
            engine.peers.introduce();
            WorldTuning.adopt(job, endpoint.world);
            return endpoint;
        } catch (RuntimeException e) {
            engine.close();
            throw e;
        }
    }

    public Communicator world() {
        return world;
    }

    public Communicator self() {
        return self;
    }

    public Completions completions() {
        return completions;
    }

    public BufferedSends bufferedSends() {
        return bufferedSends;
    }

    public Job job() {
        return engine.job;
    }

    /** The machine that a rank is on. */
    public String nodeOf(int worldRank) {
        return engine.peers.nodeOf(worldRank);
    }

    /** Tells the core and tools whether another thread might still end a wait. */
    public void declareThreadLevel(ThreadLevel level) {
        engine.calls.threadsDeclared = level == ThreadLevel.MULTIPLE;
        CoreVariables.THREAD_LEVEL.ofProcess().set(level);
    }

    /** An id that no other communicator of the job has had or will have. One rank takes it, and tells the others. */
    public long newCommunicatorId() {
        engine.lock();
        try {
            return engine.channels.newId();
        } finally {
            engine.unlock();
        }
    }

    /** Makes this rank's end of a communicator. Messages that came for it before are waiting in it. */
    public Communicator newCommunicator(long id, Group group, @Nullable Group remoteGroup) {
        retireFreed(null);
        Communicator communicator = make(id, group, remoteGroup, "");
        communicator.announce();
        return communicator;
    }

    /** Prints the message and ends every rank of the job, whose exit status is the one given. It does not return. */
    public void abort(int status, String message) {
        enter(Phase.FAILED);
        engine.choices.flush();
        if (tools != null) tools.exiting();
        try {
            engine.job.abort(status, message);
        } finally {
            // Only a job in memory gets here.
            closed = true;
            release();
        }
    }

    /**
     * Finalizes: waits until every rank has come this far and this one's messages have left. It also returns after a
     * rank has failed.
     */
    @Override
    public void close() {
        if (closed) return;
        closed = true;
        enter(Phase.FINALIZING);
        engine.choices.finish();
        enterFinalizeStage(Channel.Role.PROGRAM);
        if (tools != null) tools.finalizing();
        enterFinalizeStage(Channel.Role.TOOLS);
        try {
            finalBarrier.sum(0);
        } catch (CommException someRankFailed) {
            // Whatever needed that rank has reported it.
        }
        Task drain = new Drain();
        engine.tasks.start(drain);
        engine.calls.awaitUnseen(Operation.FINALIZE, drain);
        release();
        enter(Phase.FINALIZED);
        if (tools != null) ThisProcess.keepPageAtExit(false);
        engine.job.close();
    }

    void free(Communicator communicator) {
        retireFreed(communicator);
    }

    private Communicator make(long id, Group group, @Nullable Group remoteGroup, String name) {
        Communicator communicator = new Communicator(this, engine, id, group, remoteGroup, name);
        communicators.add(communicator);
        return communicator;
    }

    private Endpoint announced() {
        world.announce();
        self.announce();
        return this;
    }

    private void retireFreed(@Nullable Communicator justFreed) {
        List<Communicator> retired;
        engine.lock();
        try {
            if (justFreed != null) engine.channels.free(justFreed);
            retired = engine.channels.takeRetired();
        } finally {
            engine.unlock();
        }
        for (Communicator communicator : retired) {
            communicators.remove(communicator);
            communicator.retire();
        }
    }

    private void enterFinalizeStage(Channel.Role ending) {
        engine.lock();
        try {
            engine.failures.enterFinalizeStage(ending.endsAtStage);
        } finally {
            engine.unlock();
        }
    }

    /** The process's own rank leaves its objects published, so that tools can read them after Finalize. */
    private void release() {
        engine.close();
        List<Peer> peers;
        engine.lock();
        try {
            engine.channels.retireAll();
            peers = engine.peers.all();
        } finally {
            engine.unlock();
        }
        if (tools != null) return;
        for (Communicator communicator : communicators) communicator.retire();
        for (Peer peer : peers) peer.meters.close();
        engine.meters.close();
    }

    private void enter(Phase phase) {
        if (tools != null) CoreVariables.PHASE.ofProcess().set(phase);
    }

    /** Finishes when nothing that this rank has sent is waiting to leave, or for an answer. */
    private final class Drain extends Task {
        @Override
        protected boolean advance() {
            engine.lock();
            try {
                for (Peer peer : engine.peers.all()) {
                    if (!peer.hasEnded() && !peer.outbox.isIdle()) return false;
                }
                return true;
            } finally {
                engine.unlock();
            }
        }

        @Override
        protected List<Request> steps() {
            return List.of();
        }
    }
}
