package io.mpit.impl.page;

import io.mpit.Pvar;
import io.mpit.ValueType;
import io.mpit.spi.PvarEntry;
import java.util.zip.CRC32;

/**
 * The format of a page, in 64-bit little-endian words; {@code spec-notes/page-format.md} explains it, and
 * {@code mpit_page.h} repeats the offsets.
 *
 * <pre>
 * header --CATALOG--> record --NEXT--> record ...            one per declaration and per kind; only appended
 * kind record --FIRST_OBJECT--> object --NEXT--> object ...   only appended; a free one has serial 0
 * kind record --TOTALS--> object                              sums of retired objects; watermarks of the total
 * object --VALUES--> words of slots 0..n-1, --MORE--> the next slots ...
 * slot of an array, histogram or table --> length, words      slot of a cvar --> text
 * text = byte count and CRC-32 in one word, then the bytes
 * </pre>
 *
 * Links and counts are sealed: the upper half of the word is a hash of the lower, so that damage is noticed.
 */
final class Layout {
    /** "MPITPAGE". */
    static final long MAGIC_VALUE = 0x4547_4150_5449_504DL;

    static final long VERSION_VALUE = 1;

    // The header. Words 16 to 23 are Memory.NOWHERE.
    static final int MAGIC = 0;
    static final int VERSION = 1;
    static final int SIZE = 2;
    static final int IDENTITY = 3;
    static final int CATALOG = 4;
    static final int RECORDS = 5;
    static final int HEARTBEAT_MILLIS = 8;
    static final int HEARTBEAT_NANOS = 9;
    static final int HEADER_WORDS = 32;

    /** The size of a catalog record, an object and an extension. */
    static final int RECORD_WORDS = 8;

    // Every catalog record.
    static final int NEXT = 0;
    static final int TYPE = 1;
    static final int INFO = 2;

    static final int TYPE_KIND = 1;
    static final int TYPE_PVAR = 2;
    static final int TYPE_OTHER = 3;

    // The record of a declaration. NAME, KIND and PLACE repeat parts of INFO, for readers in C.
    static final int NAME = 3;
    static final int KIND = 4;
    static final int PLACE = 5;
    static final int ACTIVE = 6;
    static final int SETTING = 7;

    // The record of a kind.
    /** Odd while an object's sums move to the totals; raised by every change to where the kind's values lie. */
    static final int SEQUENCE = 3;

    static final int OBJECTS = 4;
    static final int FIRST_OBJECT = 5;
    static final int TOTALS = 6;

    // An object; NEXT and INFO as above. An extension has only VALUES, SLOTS and MORE.
    static final int SERIAL = 1;
    static final int LIVE = 3;
    static final int VALUES = 4;
    static final int SLOTS = 5;
    static final int MORE = 6;

    // A table's array.
    static final int TABLE_SEQUENCE = 0;
    static final int TABLE_ROWS = 1;
    static final int TABLE_OMITTED = 2;
    static final int TABLE_CELLS = 3;

    private Layout() {}

    static long seal(int number) {
        return (long) (number * 0x9E37_79B1 ^ 0x5BD1_E995) << 32 | number;
    }

    static int unseal(long word) {
        int number = (int) word;
        if (number < 0 || word != seal(number)) {
            throw new Damage("a link is broken");
        }
        return number;
    }

    static long textHeader(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return ~crc.getValue() << 32 | bytes.length;
    }

    /** Slot, lowest bit, width, how the total is formed, and whether it is an array and its bits are signed. */
    static long place(PvarEntry entry) {
        Pvar pvar = entry.info();
        return entry.slot()
                | (long) entry.shift() << 32
                | (long) entry.width() << 40
                | (long) Total.of(pvar).code << 48
                | (pvar.shape() == Pvar.Shape.SCALAR ? 0 : 1L << 56)
                | (pvar.datatype() == ValueType.INT64_T ? 1L << 57 : 0)
                | (pvar.datatype() == ValueType.DOUBLE ? 1L << 58 : 0);
    }
}
