package io.mpit.job;

import java.util.ArrayList;
import java.util.List;

/** The ranks that have ended, told once to each listener however late it comes. */
final class RankEnds {
    private record End(int rank, boolean orderly, String cause) {}

    private record Subscriber(int rank, RankEndListener listener) {
        void tell(End end) {
            if (end.rank != rank) listener.rankEnded(end.rank, end.orderly, end.cause);
        }
    }

    private final List<End> ends = new ArrayList<>();
    private final List<Subscriber> subscribers = new ArrayList<>();

    void subscribe(int ownRank, RankEndListener listener) {
        Subscriber subscriber = new Subscriber(ownRank, listener);
        List<End> earlier;
        synchronized (this) {
            subscribers.add(subscriber);
            earlier = List.copyOf(ends);
        }
        for (End end : earlier) subscriber.tell(end);
    }

    synchronized void unsubscribe(int ownRank) {
        subscribers.removeIf(subscriber -> subscriber.rank == ownRank);
    }

    void add(int rank, boolean orderly, String cause) {
        End end = new End(rank, orderly, cause);
        List<Subscriber> present;
        synchronized (this) {
            ends.add(end);
            present = List.copyOf(subscribers);
        }
        for (Subscriber subscriber : present) subscriber.tell(end);
    }
}
