package io.mpit.core;

import io.mpit.core.collective.BinomialTree;
import io.mpit.core.data.Datatype;
import io.mpit.core.group.Group;
import io.mpit.provider.ToolHost;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * The library's own exchanges over all ranks, for tools and for Finalize. They run on a channel that is neither counted
 * nor traced, up and down a binomial tree in which each subtree is a run of ranks.
 */
final class WorldTree implements ToolHost.Exchange {
    private final Engine engine;
    private final Channel channel;

    WorldTree(Engine engine, Channel.Role role) {
        this.engine = engine;
        Group world = Group.range(0, engine.size);
        engine.lock();
        try {
            channel = engine.channels.of(Channels.WORLD, role);
            channel.attach(world, world);
        } finally {
            engine.unlock();
        }
    }

    @Override
    public List<byte[]> gather(byte[] bytes) {
        ByteArrayOutputStream subtree = new ByteArrayOutputStream();
        subtree.writeBytes(encode(bytes.length));
        subtree.writeBytes(bytes);
        for (int child : children()) subtree.writeBytes(receive(child, (int) receiveNumber(child)));
        if (engine.rank != 0) {
            send(parent(), encode(subtree.size()));
            send(parent(), subtree.toByteArray());
            return List.of();
        }
        List<byte[]> all = new ArrayList<>();
        for (ByteBuffer in = ByteBuffer.wrap(subtree.toByteArray()); in.hasRemaining(); ) {
            all.add(new byte[(int) in.getLong()]);
            in.get(all.getLast());
        }
        return all;
    }

    /** No rank returns before all have called, so this is a barrier too. */
    @Override
    public long sum(long value) {
        long sum = value;
        for (int child : children()) sum += receiveNumber(child);
        if (engine.rank != 0) {
            send(parent(), encode(sum));
            sum = receiveNumber(parent());
        }
        for (int child : children()) send(child, encode(sum));
        return sum;
    }

    private int parent() {
        return BinomialTree.parent(engine.rank);
    }

    private List<Integer> children() {
        List<Integer> children = new ArrayList<>();
        int span = BinomialTree.span(engine.rank, engine.size);
        for (int step = 1; step < span; step *= 2) children.add(engine.rank + step);
        return children;
    }

    private void send(int rank, byte[] bytes) {
        Send send = new Send();
        send.payload.bind(bytes, 0, bytes.length, Datatype.BYTE);
        channel.start(send, rank, 0);
        finish(send);
    }

    private byte[] receive(int rank, int length) {
        byte[] bytes = new byte[length];
        Receive receive = new Receive();
        receive.payload.bind(bytes, 0, length, Datatype.BYTE);
        channel.start(receive, rank, 0, true);
        finish(receive);
        return bytes;
    }

    private long receiveNumber(int rank) {
        return ByteBuffer.wrap(receive(rank, Long.BYTES)).getLong();
    }

    private void finish(Request request) {
        engine.calls.awaitUnseen(engine.finalizeStage == 0 ? Operation.INIT : Operation.FINALIZE, request);
        request.requireSuccess();
    }

    private static byte[] encode(long number) {
        return ByteBuffer.allocate(Long.BYTES).putLong(number).array();
    }
}
