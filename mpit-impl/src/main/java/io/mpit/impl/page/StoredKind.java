package io.mpit.impl.page;

import io.mpit.Binding;
import io.mpit.MpitObject;
import io.mpit.Pvar;
import io.mpit.spi.Memory;
import io.mpit.spi.PvarEntry;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** A kind of object in this process's page: its list of objects and its totals. Guarded by the {@link PageWriter}. */
final class StoredKind {
    final PageWriter writer;
    final Binding binding;

    /** 0 if the page had no room for the kind. */
    final int record;

    final StoredObject totals;
    final List<PvarEntry> sums = new ArrayList<>();

    private final OwnPage page;

    /** Object records stay in the list for ever and are reused, so a reader can walk it while objects come and go. */
    private final Deque<Integer> freeRecords = new ArrayDeque<>();

    private int lastLink;
    private int recordCount;
    private long sequence;

    StoredKind(PageWriter writer, Binding binding, int wanted) {
        this.writer = writer;
        this.binding = binding;
        this.page = writer.page;
        int totalsRecord = wanted == 0 ? 0 : writer.space.allocate(Layout.RECORD_WORDS);
        this.record = totalsRecord == 0 ? 0 : wanted;
        this.totals = new StoredObject(this, totalsRecord, null, null);
        if (record != 0) {
            lastLink = record + Layout.FIRST_OBJECT;
            page.set(lastLink, Layout.seal(0));
            page.set(record + Layout.OBJECTS, Layout.seal(0));
            page.set(record + Layout.TOTALS, Layout.seal(totalsRecord));
        }
    }

    StoredObject publish(MpitObject object, Object owner) {
        int info =
                record == 0 ? 0 : writer.space.text(new Encoder().object(object).toBytes());
        int objectRecord = info == 0 ? 0 : takeRecord();
        StoredObject stored = new StoredObject(this, objectRecord, object, owner);
        if (objectRecord == 0) {
            writer.space.freeText(info);
        } else {
            page.set(objectRecord + Layout.INFO, Layout.seal(info));
            page.publish(objectRecord + Layout.SERIAL, object.serial());
            page.publish(objectRecord + Layout.LIVE, Layout.seal(1));
            moved();
        }
        return stored;
    }

    private int takeRecord() {
        if (!freeRecords.isEmpty()) {
            return freeRecords.remove();
        }
        int added = writer.space.allocate(Layout.RECORD_WORDS);
        if (added != 0) {
            page.set(added + Layout.NEXT, Layout.seal(0));
            page.set(added + Layout.LIVE, Layout.seal(0));
            page.publish(lastLink, Layout.seal(added));
            page.publish(record + Layout.OBJECTS, Layout.seal(++recordCount));
            lastLink = added + Layout.NEXT;
        }
        return added;
    }

    /** Moves an object's sums to the totals, so that a reader counts them exactly once. */
    void retire(StoredObject object) {
        // Work out the additions first: a process that is stopped while the sequence is odd has no readable totals.
        int[] from = new int[sums.size()];
        int[] to = new int[from.length];
        for (int i = 0; i < from.length; i++) {
            PvarEntry sum = sums.get(i);
            boolean scalar = sum.info().shape() == Pvar.Shape.SCALAR;
            from[i] = scalar ? object.find(sum.slot()) : object.findArray(sum.slot());
            if (from[i] != 0) {
                to[i] = scalar
                        ? totals.locate(sum.slot())
                        : totals.allocate(sum.slot(), sum.info().count());
            }
        }
        page.publish(record + Layout.SEQUENCE, ++sequence);
        page.publish(object.record + Layout.LIVE, Layout.seal(0));
        for (int i = 0; i < from.length; i++) {
            if (from[i] != 0 && to[i] != Memory.NOWHERE) {
                for (int element = sums.get(i).info().count() - 1; element >= 0; element--) {
                    page.set(to[i] + element, page.get(to[i] + element) + page.get(from[i] + element));
                }
            }
        }
        page.publish(record + Layout.SEQUENCE, ++sequence);
    }

    void release(int objectRecord) {
        page.publish(objectRecord + Layout.SERIAL, 0);
        moved();
        VarHandle.storeStoreFence();
        freeRecords.add(objectRecord);
    }

    /** Tells readers that what they remember of where values lie is out of date. */
    void moved() {
        if (record != 0) {
            sequence += 2;
            page.publish(record + Layout.SEQUENCE, sequence);
        }
    }
}
