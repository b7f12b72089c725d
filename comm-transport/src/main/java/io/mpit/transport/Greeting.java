package io.mpit.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/**
 * What a peer on this machine says first.
 *
 * @param cookieAddress where its memory holds {@code cookie}, which proves that {@code pid} means it here too
 * @param poolId names its {@link SharedPool}
 */
record Greeting(Address address, long pid, long cookieAddress, long cookie, long poolId) {
    private static final int FIXED_BYTES = 4 * Long.BYTES;

    byte[] encode() {
        byte[] text = address.encode().getBytes(UTF_8);
        ByteBuffer out = ByteBuffer.allocate(FIXED_BYTES + text.length);
        return out.putLong(pid)
                .putLong(cookieAddress)
                .putLong(cookie)
                .putLong(poolId)
                .put(text)
                .array();
    }

    /** Throws {@link IllegalArgumentException} for anything but a greeting of this version. */
    static Greeting decode(byte[] bytes) {
        if (bytes.length < FIXED_BYTES) throw new IllegalArgumentException("its greeting is cut short");
        Address address = Address.decode(new String(bytes, FIXED_BYTES, bytes.length - FIXED_BYTES, UTF_8));
        ByteBuffer in = ByteBuffer.wrap(bytes);
        return new Greeting(address, in.getLong(), in.getLong(), in.getLong(), in.getLong());
    }
}
