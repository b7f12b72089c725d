package io.mpit;

import io.mpit.spi.Warnings;
import org.jspecify.annotations.Nullable;

/** Keeps a failing hook from failing the program. */
final class GuardedPiggyback implements Piggyback {
    static volatile @Nullable GuardedPiggyback installed;

    private final Piggyback hook;

    private GuardedPiggyback(Piggyback hook) {
        this.hook = hook;
    }

    static synchronized void install(Piggyback hook) {
        GuardedPiggyback present = installed;
        if (present != null) {
            throw new MpitException(
                    ErrorCode.INVALID,
                    "the piggyback word is taken by " + present.hook.getClass().getName());
        }
        installed = new GuardedPiggyback(hook);
    }

    static synchronized void uninstall(Piggyback hook) {
        GuardedPiggyback present = installed;
        if (present != null && present.hook.equals(hook)) {
            installed = null;
        }
    }

    @Override
    public long outgoing(long communicator, int peer, int tag) {
        try {
            return hook.outgoing(communicator, peer, tag);
        } catch (Throwable e) {
            Warnings.failed("a piggyback hook", e);
            return 0;
        }
    }

    @Override
    public void incoming(long communicator, int sender, int receiver, long sequence, long word) {
        try {
            hook.incoming(communicator, sender, receiver, sequence, word);
        } catch (Throwable e) {
            Warnings.failed("a piggyback hook", e);
        }
    }
}
