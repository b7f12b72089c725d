package io.mpit.impl.page;

import io.mpit.Datatype;
import io.mpit.ErrorCode;
import io.mpit.MpitException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Reads a pvar from a page. It remembers which words to add up, and checks with one more load that the kind's sequence
 * has not moved; so while no object comes or goes, a read takes no lock and allocates nothing.
 */
final class PageReading implements Reading {
    /** An odd sequence that is never reached. */
    private static final Plan NONE = new Plan(-1, new int[0]);

    @SuppressWarnings("ArrayRecordComponent") // Private, and never changed; a list would box on the hot path.
    private record Plan(long sequence, int[] starts) {}

    private final PageReader reader;
    private final Words words;
    private final Place place;
    private final int sequenceWord;
    private final long serial;
    private final int object;
    private final boolean plainSum;
    private final int count;

    /** Its fields are final, so a race only makes a thread plan again. */
    private Plan plan = NONE;

    PageReading(PageReader reader, Place place, long serial) {
        this.reader = reader;
        this.words = place.words();
        this.place = place;
        this.sequenceWord = place.kind().sequenceWord;
        this.serial = serial;
        this.object = serial == 0 ? 0 : place.kind().find(serial);
        this.plainSum = place.pvar().datatype() != Datatype.DOUBLE;
        this.count = place.pvar().count() == 0 ? replan().length : place.pvar().count();
    }

    @Override
    public int count() {
        return count;
    }

    @Override
public boolean isActive() {
return reader.isActive(place.record());
}

@Override
public long load() {
        Plan known = plan;
        int[] starts = known.starts;
        long sum = 0;
        if (starts.length == 1) {
            sum = words.load(starts[0]);
        } else if (plainSum) {
            for (int start : starts) {
                sum += words.load(start);
            }
        } else {
            for (int start : starts) {
                sum = place.add(sum, words.load(start));
            }
        }
        return words.load(sequenceWord) == known.sequence ? sum : loadAfresh();
    }

    private long loadAfresh() {
        long[] value = replan();
        return value.length == 0 ? 0 : value[0];
    }

    @Override
    public void load(long[] into) {
        Plan known = plan;
        Arrays.fill(into, 0, count, 0);
        for (int start : known.starts) {
            for (int i = 0; i < count; i++) {
                into[i] = place.add(into[i], place.bits(words.load(start + i)));
            }
        }
        if (words.load(sequenceWord) != known.sequence) {
            long[] value = replan();
            System.arraycopy(Arrays.copyOf(value, count), 0, into, 0, count);
        }
    }

    private long[] replan() {
        return reader.guarded(() -> {
            long sequence = words.load(sequenceWord);
            if (!place.isActive()) {
                throw new MpitException(ErrorCode.INVALID_HANDLE, place.pvar().name() + " has been withdrawn");
            }
            List<KindView.Read<long[]>> parts = new ArrayList<>();
            long[] value = read(parts);
            int[] starts = new int[parts.size()];
            int used = 0;
            try {
                for (KindView.Read<long[]> part : parts) {
                    if (part.value().length > 0) {
                        starts[used++] = place.start(part.view());
                    }
                }
            } catch (Damage e) {
                // The same words have just been read whole, so their object has gone since.
                return value;
            }
            if (sequence % 2 == 0 && words.load(sequenceWord) == sequence && value.length >= (used == 0 ? 0 : count)) {
                plan = new Plan(sequence, Arrays.copyOf(starts, used));
            }
            return value;
        });
    }

    private long[] read(List<KindView.Read<long[]>> parts) {
        KindView kind = place.kind();
        if (serial != 0) {
            parts.add(kind.read(object, serial, place::read).orElseThrow(() -> PageReader.gone(kind.binding)));
        } else if (place.total() == Total.KEPT) {
            parts.add(kind.totals(place::read));
        } else {
            KindView.Whole<long[]> whole = kind.whole(place::read);
            parts.add(whole.totals());
            parts.addAll(whole.live());
            long[] total = place.combine(
                    whole.totals().value(),
                    whole.live().stream().map(KindView.Read::value).toList());
            if (total == null) {
                throw PageReader.ambiguous(place.pvar().name(), kind.binding);
            }
            return total;
        }
        return parts.getFirst().value();
    }
}
