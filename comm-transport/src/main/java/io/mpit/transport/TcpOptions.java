package io.mpit.transport;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** How a {@link Transport} uses TCP. Only the secret is needed. Nothing may change once the transport is open. */
public final class TcpOptions {
    public static final int MAX_LINKS = 32;
    public static final Duration MIN_TIMEOUT = Duration.ofSeconds(2);
    public static final Duration MAX_TIMEOUT = Duration.ofHours(1);
    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);
    public static final Duration DEFAULT_COALESCING = Duration.ofNanos(500_000);

    /** The choice of {@link #interfaces} that only this machine can reach. */
    public static final String LOOPBACK = "loopback";

    /** The choice of {@link #interfaces} that takes each one that is up. */
    public static final String ALL_INTERFACES = "all";

    private static final int MIN_SECRET_BYTES = 16;

    private final CompletableFuture<byte[]> secret;
    private String interfaces = LOOPBACK;
    private int links = 1;
    private Duration timeout = DEFAULT_TIMEOUT;
    private Duration coalescing = DEFAULT_COALESCING;
    private long delaySeed;

    /** Takes the secret that peers must prove they have: at least 16 bytes that nobody can guess. */
    public TcpOptions(byte[] secret) {
        this.secret = CompletableFuture.completedFuture(checked(secret));
    }

    /** For a secret that is learnt after the transport has given out its address. Until then connections wait. */
    public TcpOptions(CompletableFuture<byte[]> secret) {
        this.secret = secret.thenApply(TcpOptions::checked);
    }

    /**
     * Where to listen: {@link #LOOPBACK} (the default), {@link #ALL_INTERFACES}, or a list with commas of interfaces
     * ({@code eth0}), addresses and subnets ({@code 10.1.0.0/16}).
     */
    public TcpOptions interfaces(String choice) {
        interfaces = choice;
        return this;
    }

    /** Over how many connections frames are striped, to each peer that this side calls. By default one. */
    public TcpOptions links(int count) {
        if (count < 1 || count > MAX_LINKS) {
            throw new IllegalArgumentException("a peer has 1 to " + MAX_LINKS + " links, not " + count);
        }
        links = count;
        return this;
    }

    /** How long a peer's machine may give no answer before its link counts as cut. A stopped process's still answers. */
    public TcpOptions timeout(Duration limit) {
        if (limit.compareTo(MIN_TIMEOUT) < 0 || limit.compareTo(MAX_TIMEOUT) > 0) {
            throw new IllegalArgumentException("the timeout is from 2 seconds to 1 hour, not " + limit);
        }
        timeout = limit;
        return this;
    }

    /**
     * How long a small frame in a burst may wait for others to share its write; zero sends each at once. It takes effect
     * only with {@link TransportOptions#lock}, under which a thread of the transport's sends what has waited.
     */
    public TcpOptions coalescing(Duration longest) {
        if (longest.isNegative()) throw new IllegalArgumentException("the time to coalesce is negative: " + longest);
        coalescing = longest;
        return this;
    }

    /** For testing order: unless the seed is 0, it decides which writes are held back, for up to 2 ms each. */
    public TcpOptions delaySeed(long seed) {
        delaySeed = seed;
        return this;
    }

    CompletableFuture<byte[]> secret() {
        return secret;
    }

    String interfaces() {
        return interfaces;
    }

    int links() {
        return links;
    }

    Duration timeout() {
        return timeout;
    }

    long coalescingNanos() {
        return coalescing.toNanos();
    }

    long delaySeed() {
        return delaySeed;
    }

    private static byte[] checked(byte[] secret) {
        if (secret.length < MIN_SECRET_BYTES) {
            throw new IllegalArgumentException(
                    "a secret has at least " + MIN_SECRET_BYTES + " bytes, not " + secret.length);
        }
        return secret.clone();
    }
}
