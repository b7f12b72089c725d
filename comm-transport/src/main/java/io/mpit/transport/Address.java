package io.mpit.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;

/**
 * Where a transport can be reached. Users see only its encoded form.
 *
 * @param socket the path of its Unix socket, or empty if it takes no shared-memory peers
 * @param tcp where it listens on the network, or empty
 */
record Address(String name, String node, String socket, String tcp) {
    /** Covers this encoding, both handshakes and the ring layout. */
    static final int PROTOCOL_VERSION = 1;

    private static final String SEPARATOR = "\0";
    private static final int FIELDS = 5;

    String encode() {
        String fields = String.join(SEPARATOR, Integer.toString(PROTOCOL_VERSION), name, node, socket, tcp);
        return Base64.getUrlEncoder().withoutPadding().encodeToString(fields.getBytes(UTF_8));
    }

    /** Throws {@link IllegalArgumentException} for text that no transport of this version gave out. */
    static Address decode(String encoded) {
        String[] fields;
        try {
            fields = new String(Base64.getUrlDecoder().decode(encoded), UTF_8).split(SEPARATOR, -1);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("not a transport address: " + encoded, e);
        }
        if (fields.length != FIELDS) throw new IllegalArgumentException("not a transport address: " + encoded);
        if (!fields[0].equals(Integer.toString(PROTOCOL_VERSION))) {
            throw new IllegalArgumentException(
                    "the peer speaks protocol version " + fields[0] + ", and this side " + PROTOCOL_VERSION);
        }
        return new Address(fields[1], fields[2], fields[3], fields[4]);
    }
}
