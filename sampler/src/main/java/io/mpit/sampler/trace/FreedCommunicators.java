package io.mpit.sampler.trace;

import io.mpit.Binding;
import io.mpit.Event;
import io.mpit.EventCallback;
import io.mpit.Mpit;
import io.mpit.MpitObject;
import java.util.ArrayList;
import java.util.List;

/** Notes a communicator's name as it is freed, since the thread that writes the trace would ask too late. */
final class FreedCommunicators implements EventCallback {
    /** Finding one lists them all, so while more are live the ones that are freed stay unnamed. */
    private static final int MAX_LISTED = 256;

    private final Mpit mpit;
    private final List<MpitObject> freed = new ArrayList<>();
    private int live;

    FreedCommunicators(Mpit mpit) {
        this.mpit = mpit;
    }

    @Override
    public synchronized void onEvent(Event event) {
        if (--live > MAX_LISTED) return;
        List<MpitObject> all = mpit.objects(Binding.COMMUNICATOR);
        live = all.size();
        long id = event.get("communicator");
        all.stream().filter(communicator -> communicator.id() == id).forEach(freed::add);
    }

    /** Returns those that were freed since the last call. */
    synchronized List<MpitObject> take() {
        List<MpitObject> taken = List.copyOf(freed);
        freed.clear();
        return taken;
    }
}
