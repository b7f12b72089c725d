package io.mpit.transport;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the carriers of one transport share: the links by name, and one selector over all their sockets. */
final class Switchboard implements Consumer<SelectionKey> {
    static final String PEER_ENDED = "its process has ended, or has closed the link";

    /** Looks after one registered channel. */
    interface Handler {
        void onReady(SelectionKey key);
    }

    private final Selector selector;
    private final Receiver receiver;
    private final TransportMeters meters;
    private final Map<String, Link> links = new HashMap<>();
    private final Map<Link, String> ending = new LinkedHashMap<>();
    private final List<Runnable> cleanUps = new ArrayList<>();
    private @Nullable Address address;

    /** Whether a thread is in, or on its way into, {@link #sleep}. The selector is then that thread's alone. */
    private volatile boolean sleeping;

    private volatile boolean woken;

    Switchboard(Receiver receiver, TransportMeters meters) throws IOException {
        this.receiver = receiver;
        this.meters = meters;
        selector = Selector.open();
    }

    Receiver receiver() {
        return receiver;
    }

    TransportMeters meters() {
        return meters;
    }

    Address address() {
        return Objects.requireNonNull(address);
    }

    void setAddress(Address own) {
        address = own;
    }

    @Nullable
    Link find(String peerName) {
        return links.get(peerName);
    }

    void remember(Link link) {
        links.put(link.peerName(), link);
    }

    /** Returns false if the link was closed before. */
    boolean forget(Link link) {
        ending.remove(link);
        return links.remove(link.peerName(), link);
    }

    /** Has the link drained, closed and reported at the next look at the sockets. The first cause counts. */
    void end(Link link, String cause) {
        if (Objects.equals(links.get(link.peerName()), link)) ending.putIfAbsent(link, cause);
        wakeUp();
    }

    /** Runs the action once no frame is being delivered. */
    void afterDelivery(Runnable action) {
        cleanUps.add(action);
    }

    SelectionKey register(SelectableChannel channel, int operations, Handler handler) throws IOException {
        SelectionKey key = channel.register(selector, operations, handler);
        wakeUp();
        return key;
    }

    void close(SelectableChannel channel) {
        Sockets.close(channel);
        // A registered channel is really closed by the next selection.
        wakeUp();
    }

    /** Serves the sockets that are ready, unless a sleeper is about to. Returns the amount of work done. */
    int checkSockets() {
        if (sleeping) return 0;
        int work = selectNow();
        if (!ending.isEmpty()) work += finishEnding();
        if (!cleanUps.isEmpty()) cleanUp();
        return work;
    }

    /** The same, but leaves ended links for later, so that it can be part of a carrier's poll. */
    void serveSockets() {
        if (!sleeping) selectNow();
    }

    @Override
    public void accept(SelectionKey key) {
        dispatch(key);
    }

    static void dispatch(SelectionKey key) {
        if (key.isValid()) ((Handler) key.attachment()).onReady(key);
    }

    boolean prepareToSleep() {
        woken = false;
        sleeping = true;
        return ending.isEmpty();
    }

    /** Returns false if only the timeout ended the sleep. */
    boolean sleep(long timeoutMillis) {
        try {
            // Readiness is level-triggered, so checkSockets finds these keys again, under the owner's lock.
            return woken || selector.select(_ -> {}, timeoutMillis) > 0 || woken;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void finishSleep() {
        sleeping = false;
    }

    void wakeUp() {
        if (sleeping && !woken) {
            woken = true;
            selector.wakeup();
        }
    }

    void closeLinks() {
        for (Link link : List.copyOf(links.values())) link.close();
    }

    void close() throws IOException {
        closeLinks();
        for (SelectionKey key : selector.keys()) close(key.channel());
        selector.close();
        cleanUp();
    }

    private int selectNow() {
        try {
            return selector.selectNow(this);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private int finishEnding() {
        Map<Link, String> ended = new LinkedHashMap<>(ending);
        // A peer's last connection may have been queued after the listening socket was served.
        selectNow();
        for (Map.Entry<Link, String> entry : ended.entrySet()) {
            Link link = entry.getKey();
            if (!ending.containsKey(link)) continue;
            link.drain();
            link.close();
            receiver.onClosed(link, entry.getValue());
        }
        return ended.size();
    }

    private void cleanUp() {
        for (Runnable action : cleanUps) action.run();
        cleanUps.clear();
    }
}
