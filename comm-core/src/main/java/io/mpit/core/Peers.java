package io.mpit.core;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.mpit.Pages;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import io.mpit.job.JobException;
import io.mpit.transport.Link;
import io.mpit.transport.TcpOptions;
import io.mpit.transport.Transport;
import io.mpit.transport.TransportOptions;
import java.security.SecureRandom;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Finds ranks, and knows them by the names that the transport knows. A rank that is never used costs nothing. */
final class Peers {
    private static final String ADDRESS_KEY = "address";

    private static final String SECRET_KEY = "secret";
    private static final int SECRET_BYTES = 32;

    private final Engine engine;
    private final CompletableFuture<byte[]> secret = new CompletableFuture<>();
    private final String namePrefix;
    private final LongMap<Peer> byRank = new LongMap<>();
    private final ConcurrentHashMap<Integer, String> addresses = new ConcurrentHashMap<>();

    Peers(Engine engine) {
        this.engine = engine;
        namePrefix = engine.job.id() + "-";
    }

    TransportOptions transportOptions() {
        TransportOptions options = new TransportOptions(namePrefix + engine.rank)
                .folder(Pages.directory())
                .expectedPeers(engine.job.localSize() - 1)
                .pool(SharedBuffers.POOL)
                .lock(engine.lock);
        if (TcpSettings.areNeededBy(engine.job)) options.tcp(TcpSettings.applyTo(new TcpOptions(secret), engine.job));
        return CoreSettings.applyTo(options);
    }

    /** Tells the other ranks where this one is, and waits until they all have. The caller does not hold the lock. */
    void introduce() {
        String address = engine.transport.address();
        addresses.put(engine.rank, address);
        engine.job.put(ADDRESS_KEY, address.getBytes(US_ASCII));
        if (TcpSettings.areNeededBy(engine.job)) fenceWithSecret();
        else engine.job.fence();
    }

    Peer byRank(int rank) {
        Peer peer = byRank.get(rank);
        if (peer == null) {
            peer = new Peer(engine, rank);
            byRank.put(rank, peer);
        }
        return peer;
    }

    /** Whether the rank is known to have begun Finalize. */
    boolean isFinalizing(int rank) {
        Peer peer = byRank.get(rank);
        return peer != null && peer.isFinalizing();
    }

    boolean isConnected(int rank) {
        Peer peer = byRank.get(rank);
        return peer != null && (peer.link != null || peer.hasEnded());
    }

    List<Peer> all() {
        return byRank.values();
    }

    /** The caller does not hold the lock, since this may have to ask the launcher. */
    String nodeOf(int rank) {
        return Transport.nodeOf(addressOf(rank));
    }

    /** Gives the rank a link, and watches it. The caller does not hold the lock, since this asks the launcher. */
    void connect(int rank) {
        String address = addressOf(rank);
        engine.lock();
        try {
            engine.requireOpen();
            Peer peer = byRank(rank);
            if (peer.link == null && !peer.hasEnded()) attach(peer, engine.transport.connect(address));
        } catch (IllegalArgumentException e) {
            throw new CommException(ErrorClass.OTHER, "rank " + rank + " cannot be reached: " + e.getMessage(), e);
        } finally {
            engine.unlock();
        }
    }

    void onConnected(Link link) {
        int rank = rankOf(link.peerName());
        if (rank < 0 || isConnected(rank)) link.close();
        else attach(byRank(rank), link);
    }

    /** Rank 0 makes the job's secret, and the others get it from the launcher. */
    private void fenceWithSecret() {
        if (engine.rank == 0) {
            byte[] fresh = new byte[SECRET_BYTES];
            new SecureRandom().nextBytes(fresh);
            secret.complete(fresh);
            engine.job.put(SECRET_KEY, fresh);
        }
        engine.job.fence();
        try {
            if (engine.rank != 0) secret.complete(engine.job.get(0, SECRET_KEY));
        } catch (JobException e) {
            String advice = "; set comm_transports and comm_node_name on all ranks or on none";
            throw new CommException(ErrorClass.OTHER, "this rank uses TCP, but " + e.getMessage() + advice, e);
        }
    }

    private void attach(Peer peer, Link link) {
        peer.link = link;
        link.attach(peer);
        link.watch();
        peer.meters.connected(link.kind());
        engine.meters.peersConnected.increment();
        engine.failures.brief(peer);
    }

    private String addressOf(int rank) {
        String address = addresses.get(rank);
        if (address != null) return address;
        try {
            address = new String(engine.job.get(rank, ADDRESS_KEY), US_ASCII);
        } catch (JobException e) {
            throw new CommException(ErrorClass.PROC_ABORTED, "rank " + rank + " cannot be found: " + e.getMessage(), e);
        }
        addresses.put(rank, address);
        return address;
    }

    private int rankOf(String name) {
        try {
            int rank = name.startsWith(namePrefix) ? Integer.parseInt(name.substring(namePrefix.length())) : -1;
            return rank < engine.size ? rank : -1;
        } catch (NumberFormatException notOfThisJob) {
            return -1;
        }
    }
}
