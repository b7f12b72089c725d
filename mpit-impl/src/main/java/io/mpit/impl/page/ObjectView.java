package io.mpit.impl.page;

import io.mpit.Binding;
import io.mpit.MpitObject;
import java.util.Arrays;

/** Where one object's values lay when a reader looked. What is read through it counts only if it is still there after. */
final class ObjectView {
    final int record;
    final long serial;

    private final Words words;

    /** For each extent, its first word and the slot after its last. */
    private int[] extents = new int[0];

    /** The serial of a kind's totals is 0. */
    ObjectView(Words words, int record, long serial) {
        this.words = words;
        this.record = record;
        this.serial = serial;
        long end = 0;
        for (int at = record; at != 0 && words.number(at + Layout.SLOTS) > 0; ) {
            int slots = words.number(at + Layout.SLOTS);
            end += slots;
            Decoder.require(extents.length < 64 && end <= Integer.MAX_VALUE, "an object has too many parts");
            extents = Arrays.copyOf(extents, extents.length + 2);
            extents[extents.length - 2] = words.within(words.number(at + Layout.VALUES), slots);
            extents[extents.length - 1] = (int) end;
            at = words.number(at + Layout.MORE) == 0 ? 0 : words.record(at + Layout.MORE);
        }
    }

    /** Whether its space is still its own. It may have been retired. */
    boolean isPresent() {
        return words.load(record + Layout.SERIAL) == serial;
    }

    boolean isLive() {
        return words.number(record + Layout.LIVE) == 1 && isPresent();
    }

    /** The word of a slot, or 0 if nothing has been written there. */
    int word(int slot) {
        for (int i = 0, first = 0; i < extents.length; first = extents[i + 1], i += 2) {
            if (slot < extents[i + 1]) {
                return extents[i] + slot - first;
            }
        }
        return 0;
    }

    /** The first element of a slot's array, or 0 if it has none. The length lies before it. */
    int array(int slot) {
        int link = word(slot);
        if (link == 0 || words.load(link) == 0) {
            return 0;
        }
        int start = words.within(words.number(link), 1);
        return words.within(start + 1, words.number(start));
    }

    MpitObject describe(Binding binding) {
        MpitObject object = new Decoder(words.text(record + Layout.INFO)).object(binding);
        Decoder.require(object.serial() == serial, "an object has the wrong serial");
        return object;
    }
}
