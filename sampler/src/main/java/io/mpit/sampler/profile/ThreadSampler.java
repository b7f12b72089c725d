package io.mpit.sampler.profile;

import io.mpit.sampler.Threads;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Samples the threads that use the library: their state words and, in this process, their regions and stacks. */
final class ThreadSampler {
    /** Threads beyond this many names share one. */
    static final int MOST_NAMES = 256;

    /** Virtual threads beyond this many at once are sampled only while they wait, and with no stack. */
    private static final int MOST_VIRTUAL_THREADS = 32;

    private static final String VIRTUAL_THREADS = "(virtual threads)";

    private final RegionTimes regions;
    private final boolean inProcess;
    private final Samples samples = new Samples();
    private final Map<Long, WatchedThread> watched = new LinkedHashMap<>();
    private final Map<Long, Thread> virtualThreads = new ConcurrentHashMap<>();
    private final Set<String> names = new HashSet<>();
    private @Nullable StateWords words;
    private long waitStamp;
    private long starvedOfEnded;

    /** Takes the thread that is watched even before it calls the library, or null if the process is another. */
    ThreadSampler(RegionTimes regions, @Nullable Thread first) {
        this.regions = regions;
        inProcess = first != null;
        if (first != null) watched.put(first.threadId(), new WatchedThread(nameOf(first), first));
    }

    boolean hasStates() {
        return words != null;
    }

    void useStates(@Nullable StateWords stateWords) {
        words = stateWords;
    }

    /** Called on a thread as it begins to wait, since no list of the JVM's has its virtual threads. */
    void introduce(Thread thread) {
        if (thread.isVirtual() && virtualThreads.size() < MOST_VIRTUAL_THREADS) {
            virtualThreads.putIfAbsent(thread.threadId(), thread);
        }
    }

    /** Takes one sample of each thread, which stands for the given time. */
    void sample(long nanos, int ranks) {
        if (words != null) words.readStates();
        if (mayHaveChanged()) findThreads();
        boolean statesAreFresh = true;
        long stamp = words == null ? 0 : words.readWaitStamp();
        boolean noWaitEnded = stamp == waitStamp;
        waitStamp = stamp;
        for (Map.Entry<Long, WatchedThread> entry : watched.entrySet()) {
            // Taking one thread's stack may take long enough for the next one's state to change.
            if (words != null && !statesAreFresh) words.readStates();
            WatchedThread thread = entry.getValue();
            Samples.Place place = thread.place;
            // A thread that is still in the same wait has the same stack, and need not be disturbed.
            boolean sameWait = noWaitEnded
                    && place != null
                    && place.activity().isWaiting()
                    && place.activity() == activity(thread);
            // The stack of a thread that is ending the recording says nothing of the time before.
            boolean isAsking = Thread.currentThread().equals(thread.thread);
            if (place == null || !(sameWait || isAsking)) place = locate(entry.getKey(), thread, ranks);
            statesAreFresh = sameWait || thread.thread == null;
            thread.place = place;
            samples.add(place, nanos);
        }
    }

    /** Reads the scheduler's counts; see {@link WatchedThread#readStarvation}. */
    void readStarvation(boolean recording) {
        for (WatchedThread thread : watched.values()) thread.readStarvation(recording);
    }

    List<Slice> slices() {
        return samples.slices();
    }

    long starvedNanos() {
        long nanos = starvedOfEnded;
        for (WatchedThread thread : watched.values()) nanos += thread.starvedNanos;
        return nanos;
    }

    /**
     * The thread moves on between the reading of its state and the taking of its stack. The stack is taken when the
     * thread next runs, and this thread may get its own core back much later, so the state is read first.
     */
    private Samples.Place locate(long id, WatchedThread thread, int ranks) {
        Samples.Place place = look(id, thread, ranks);
        if (thread.thread == null || agrees(place)) return place;
        if (words == null || thread.slot == WatchedThread.NO_SLOT) return place.doing(Activity.WORKING, place.stack());

        words.readStates();
        place = look(id, thread, ranks);
        // Calls such as getRank and wtime leave the state as it is, and are in no timer.
        return agrees(place)
                ? place
                : place.doing(Activity.COMPUTING, place.stack().withoutCall());
    }

    private Samples.Place look(long id, WatchedThread thread, int ranks) {
        Activity activity = activity(thread);
        int peer = peer(thread, ranks);
        List<String> region = regions.pathOf(id);
        CallStack stack = thread.thread == null ? CallStack.NONE : CallStack.of(thread.thread.getStackTrace());
        return new Samples.Place(thread.name, region, activity, peer, stack);
    }

    private static boolean agrees(Samples.Place place) {
        return place.stack().isInLibrary() == (place.activity() != Activity.COMPUTING);
    }

    private Activity activity(WatchedThread thread) {
        return words == null || thread.slot == WatchedThread.NO_SLOT ? Activity.COMPUTING : words.activity(thread.slot);
    }

    private int peer(WatchedThread thread, int ranks) {
        return words == null || thread.slot == WatchedThread.NO_SLOT ? Slice.NO_PEER : words.peer(thread.slot, ranks);
    }

    /** A platform thread keeps its slot for life, so most samples need not look for threads. */
    private boolean mayHaveChanged() {
        for (WatchedThread each : watched.values()) {
            if (each.thread == null || each.thread.isVirtual() || !each.thread.isAlive()) return true;
        }
        return words != null && words.showNewHolder(watched::containsKey);
    }

    /** Starts to watch each thread that holds a slot, and stops watching those that have ended. */
    void findThreads() {
        for (WatchedThread thread : watched.values()) thread.slot = WatchedThread.NO_SLOT;
        if (words != null) {
            words.readHolders();
            for (int slot = 0; slot < words.slots(); slot++) {
                if (words.javaId(slot) != 0) watch(words, slot);
            }
        }
        for (Iterator<WatchedThread> threads = watched.values().iterator(); threads.hasNext(); ) {
            WatchedThread thread = threads.next();
            if (thread.thread == null ? thread.slot == WatchedThread.NO_SLOT : !thread.thread.isAlive()) {
                starvedOfEnded += thread.starvedNanos;
                threads.remove();
            }
        }
        virtualThreads.values().removeIf(thread -> !thread.isAlive());
    }

    private void watch(StateWords slots, int slot) {
        long id = slots.javaId(slot);
        WatchedThread thread = watched.get(id);
        if (thread == null) {
            Thread found = inProcess ? find(id) : null;
            // A slot that names no thread of this process is a virtual thread's, or is left from one that has ended.
            if (inProcess && found == null && !slots.activity(slot).isWaiting()) return;
            String name = found != null ? nameOf(found) : inProcess ? VIRTUAL_THREADS : limited("thread " + id);
            thread = new WatchedThread(name, found);
            watched.put(id, thread);
        }
        thread.slot = slot;
        if (thread.needsOsId()) thread.setOsId(slots.readOsId(slot));
    }

    private @Nullable Thread find(long id) {
        Thread virtual = virtualThreads.get(id);
        return virtual != null ? virtual : Threads.withId(id).orElse(null);
    }

    private String nameOf(Thread thread) {
        return thread.isVirtual() && thread.getName().isEmpty() ? VIRTUAL_THREADS : limited(thread.getName());
    }

    private String limited(String name) {
        if (names.size() < MOST_NAMES) names.add(name);
        return names.contains(name) ? name : "(other threads)";
    }
}
