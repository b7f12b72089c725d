package io.mpit.transport;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * The messages that open a TCP connection. Each side proves that it has the secret, which is never sent.
 *
 * <pre>
 * challenge, from the listener   0 magic  4 version  8 nonce:16
 * hello, from the caller         0 magic  4 version  8 nonce:16  24 index  25 count  26 name:40  66 proof:32
 * verdict, from the listener     0 verdict  1 proof:32
 * </pre>
 *
 * A proof is an HMAC of the listener's name and of all that went before it on the connection, so it is good for nothing
 * else. Numbers are in native byte order, as in frames, so a peer of the other order fails at the magic.
 */
final class Handshake {
    static final int CHALLENGE_BYTES = 24;
    static final int HELLO_BYTES = 98;
    static final int VERDICT_BYTES = 33;

    static final byte ACCEPTED = 1;
    /** The listener has a link of that name, or is calling the caller itself. */
    static final byte BUSY = 2;

    private static final int MAGIC = 0x7469706d;
    private static final int VERSION_AT = 4;
    private static final int NONCE_AT = 8;
    private static final int NONCE_BYTES = 16;
    private static final int INDEX_AT = 24;
    private static final int COUNT_AT = 25;
    private static final int NAME_AT = 26;
    private static final int PROOF_AT = 66;
    private static final String ALGORITHM = "HmacSHA256";

    /** Connection {@code index} of the {@code count} that a peer opens in one call, which {@code call} identifies. */
    record Hello(String name, long call, int index, int count) {}

    private final SecureRandom random = new SecureRandom();
    private final Mac mac;

    Handshake(byte[] secret) {
        try {
            mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(secret, ALGORITHM));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK has " + ALGORITHM, e);
        }
    }

    /** Checks as much of a challenge or a hello as has arrived, so that a stranger is turned away at once. */
    static void checkOpening(byte[] message, int arrived) throws IOException {
        if (arrived >= VERSION_AT && view(message).getInt(0) != MAGIC) throw new IOException("it is not mpit");
        int version = view(message).getInt(VERSION_AT);
        if (arrived >= NONCE_AT && version != Address.PROTOCOL_VERSION) {
            throw new IOException(
                    "it speaks protocol version " + version + ", and this side " + Address.PROTOCOL_VERSION);
        }
    }

    /** The verdict on a caller that has proved nothing. */
    static byte[] refusal() {
        return new byte[VERDICT_BYTES];
    }

    long newCall() {
        return random.nextLong();
    }

    byte[] challenge() {
        return opening(CHALLENGE_BYTES);
    }

    byte[] hello(String listener, byte[] challenge, Hello hello) {
        byte[] message = opening(HELLO_BYTES);
        view(message)
                .putLong(NONCE_AT, hello.call)
                .put(INDEX_AT, (byte) hello.index)
                .put(COUNT_AT, (byte) hello.count)
                .put(NAME_AT, hello.name.getBytes(US_ASCII));
        view(message).put(PROOF_AT, proof(listener, challenge, Arrays.copyOf(message, PROOF_AT)));
        return message;
    }

    Hello readHello(String listener, byte[] challenge, byte[] message) throws IOException {
        requireProof(message, PROOF_AT, proof(listener, challenge, Arrays.copyOf(message, PROOF_AT)));
        String name = new String(message, NAME_AT, PROOF_AT - NAME_AT, US_ASCII).replace("\0", "");
        Hello hello = new Hello(name, view(message).getLong(NONCE_AT), message[INDEX_AT], message[COUNT_AT]);
        boolean counted = hello.index >= 0 && hello.index < hello.count;
        if (!counted || hello.count < 2 || hello.count > TcpOptions.MAX_LINKS + 1) {
            throw new IOException("it miscounts its connections");
        }
        if (!TransportOptions.isName(name) || name.equals(listener)) throw new IOException("it has no name of its own");
        return hello;
    }

    byte[] verdict(String listener, byte[] challenge, byte[] hello, byte verdict) {
        byte[] proof = proof(listener, challenge, hello, new byte[] {verdict});
        return ByteBuffer.allocate(VERDICT_BYTES).put(verdict).put(proof).array();
    }

    byte readVerdict(String listener, byte[] challenge, byte[] hello, byte[] message) throws IOException {
        requireProof(message, 1, proof(listener, challenge, hello, new byte[] {message[0]}));
        return message[0];
    }

    private byte[] opening(int bytes) {
        byte[] nonce = new byte[NONCE_BYTES];
        random.nextBytes(nonce);
        return view(new byte[bytes])
                .putInt(MAGIC)
                .putInt(Address.PROTOCOL_VERSION)
                .put(nonce)
                .array();
    }

    private byte[] proof(String listener, byte[]... transcript) {
        mac.update(Arrays.copyOf(listener.getBytes(US_ASCII), PROOF_AT - NAME_AT));
        for (byte[] part : transcript) mac.update(part);
        return mac.doFinal();
    }

    private static void requireProof(byte[] message, int at, byte[] expected) throws IOException {
        if (!MessageDigest.isEqual(Arrays.copyOfRange(message, at, message.length), expected)) {
            throw new IOException("it does not share this side's secret");
        }
    }

    private static ByteBuffer view(byte[] message) {
        return ByteBuffer.wrap(message).order(ByteOrder.nativeOrder());
    }
}
