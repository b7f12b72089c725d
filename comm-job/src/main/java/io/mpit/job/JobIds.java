package io.mpit.job;

import java.util.concurrent.ThreadLocalRandom;

/** Makes the ids of {@link Job#id()}. */
public final class JobIds {
    private static final long FNV_OFFSET = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    private JobIds() {}

    /** A new id. It is no secret, so it does without the slow start of {@code SecureRandom}. */
    public static String random() {
        return format(ThreadLocalRandom.current().nextLong());
    }

    /** The id for a launcher's own name of a run, so that every rank arrives at the same one. */
    static String of(String launchersName) {
        long hash = FNV_OFFSET;
        for (int i = 0; i < launchersName.length(); i++) {
            hash = (hash ^ launchersName.charAt(i)) * FNV_PRIME;
        }
        return format(hash);
    }

    /** Always 13 characters, so that no id is part of another. */
    private static String format(long bits) {
        return Long.toUnsignedString(bits | Long.MIN_VALUE, Character.MAX_RADIX);
    }
}
