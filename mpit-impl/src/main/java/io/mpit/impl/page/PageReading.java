package io.mpit.impl.page;

import io.mpit.ErrorCode;
import io.mpit.MpitException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a pvar from a page. It remembers which words to add up, and checks with one more load that the kind's sequence
 * has not moved; so while no object comes or goes, a read takes no lock and allocates nothing.
 */
final class PageReading implements Reading {
    private final PageReader reader;
    private final Words words;
    private final Place place;
    private final int sequenceWord;
    private final long serial;
    private final int object;

    private final int count;

    /** Its fields are final, so a race only makes a thread plan again. */
    private @Nullable Plan plan;

    PageReading(PageReader reader, Place place, long serial) {
        this.reader = reader;
        this.words = place.words();
        this.place = place;
        this.sequenceWord = place.kind().sequenceWord;
        this.serial = serial;
        this.object = serial == 0 ? 0 : place.kind().find(serial);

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
        if (known != null) {
            long sum = 0;
            for (int start : known.starts) sum = place.add(sum, words.load(start));
            if (known.stands()) return sum;
        }
        long[] value = replan();
        return value.length == 0 ? 0 : value[0];
    }

    @Override
    public void load(long[] into) {
        Plan known = plan;
        if (known != null) {
            Arrays.fill(into, 0, count, 0);
            for (int start : known.starts) {
                for (int i = 0; i < count; i++) {
                    into[i] = place.add(into[i], place.bits(words.load(start + i)));
                }
            }
            if (known.stands()) return;
        }
        System.arraycopy(Arrays.copyOf(replan(), count), 0, into, 0, count);
    }

    @Override
    public @Nullable Plan plan() {
        return plan;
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
                plan = new Plan(words, sequenceWord, sequence, Arrays.copyOf(starts, used));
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
