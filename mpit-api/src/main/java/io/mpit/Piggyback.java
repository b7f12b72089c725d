package io.mpit;

import org.jspecify.annotations.Nullable;

/**
 * Attaches one 64-bit word to each of the program's point-to-point messages. Ranks are world ranks. The methods are
 * called on the program's threads, and must be quick and not communicate.
 */
public interface Piggyback {
    /** The word for a message that is about to be sent. */
    long outgoing(long communicator, int peer, int tag);

    /** A message that carries a word has been received. The first four arguments are its id. */
    void incoming(long communicator, int sender, int receiver, long sequence, long word);

    /** Installs the one hook of this process; fails with {@code INVALID} if there is one already. */
    static void install(Piggyback hook) {
        GuardedPiggyback.install(hook);
    }

    /** Removes a hook, if it is the installed one. */
    static void uninstall(Piggyback hook) {
        GuardedPiggyback.uninstall(hook);
    }

    /** For the library: the installed hook, wrapped so that it never throws. One load. */
    static @Nullable Piggyback installed() {
        return GuardedPiggyback.installed;
    }
}
