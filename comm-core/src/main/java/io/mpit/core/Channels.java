package io.mpit.core;

import java.util.ArrayList;
import java.util.List;

/**
 * The channels of an endpoint. A context is a communicator's id above two bits for the {@link Channel.Role}. An id is
 * a count above the world rank that chose it, so that it is unique in the job with no agreement, and never reused.
 */
final class Channels {
    static final long WORLD = 0;
    static final long SELF = 1;

    private static final int ROLE_BITS = 2;
    private static final Channel.Role[] ROLES = Channel.Role.values();

    private final Engine engine;
    private final LongMap<Channel> byContext = new LongMap<>();
    private final Numbers numbers = new Numbers();

    /** Freed, but with operations that must still finish. */
    private final List<Communicator> retiring = new ArrayList<>();

    private long idsChosen;

    Channels(Engine engine) {
        this.engine = engine;
    }

    static long communicatorOf(long context) {
        return context >>> ROLE_BITS;
    }

    /** Each rank's communicator of itself has its own id too. */
    long selfId() {
        return SELF + engine.rank;
    }

    long newId() {
        return SELF + ++idsChosen * engine.size + engine.rank;
    }

    @SuppressWarnings("EnumOrdinal") // The roles' order is part of the wire format.
    Channel of(long communicator, Channel.Role role) {
        return byContext(communicator << ROLE_BITS | role.ordinal());
    }

    /** A message may arrive for a communicator that this rank is still making, so an unknown context is opened. */
    Channel byContext(long context) {
        Channel channel = byContext.get(context);
        if (channel == null) {
            Channel.Role role = ROLES[(int) context & (ROLES.length - 1)];
            channel = new Channel(engine, context, role, new Matcher.Scope(newNumber()));
            byContext.put(context, channel);
        }
        return channel;
    }

    /** A number for the matcher, which no live scope or conversation has. */
    int newNumber() {
        return numbers.take();
    }

    void free(Communicator communicator) {
        retiring.add(communicator);
    }

    /** Removes and returns the freed communicators whose last operation has finished. */
    List<Communicator> takeRetired() {
        if (retiring.isEmpty()) return List.of();
        List<Communicator> idle = new ArrayList<>();
        for (int i = retiring.size() - 1; i >= 0; i--) {
            Communicator communicator = retiring.get(i);
            if (!communicator.program.isIdle()
                    || !communicator.collectiveChannel().isIdle()) {
                continue;
            }
            retire(communicator.program);
            retire(communicator.collectiveChannel());
            idle.add(retiring.remove(i));
        }
        return idle;
    }

    /** Makes every later start of an operation fail. */
    void retireAll() {
        for (Channel channel : byContext.values()) channel.retire();
    }

    private void retire(Channel channel) {
        if (channel.scope.unexpected() > 0) {
            for (Envelope message : engine.matcher.unexpectedMessages()) {
                // One that is still arriving stays, so that its further frames find it.
                if (message.scope == channel.scope && message.id == Envelope.NONE) {
                    engine.recipient.discard(message);
                }
            }
        }
        boolean reusable = channel.scope.unexpected() == 0;
        for (Conversation conversation : channel.retire()) {
            conversation.peer.conversations.remove(channel.context);
            if (reusable) numbers.give(conversation.source);
        }
        if (reusable) numbers.give(channel.scope.number);
        byContext.remove(channel.context);
    }
}
