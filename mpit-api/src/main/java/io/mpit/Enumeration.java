package io.mpit;

import io.mpit.spi.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Names for the values of an integer. */
public record Enumeration(String name, List<Item> items) {
    /** One named value. */
    public record Item(String name, int value) {}

    public Enumeration {
        items = List.copyOf(items);
        Set<String> seen = new HashSet<>();
        for (Item item : items) {
            if (item.name().isEmpty() || !seen.add(item.name())) {
                throw new MpitException(ErrorCode.INVALID, "enumeration " + name + " has an empty or repeated item");
            }
        }
        if (name.isEmpty() || items.isEmpty()) {
            throw new MpitException(ErrorCode.INVALID, "an enumeration needs a name and at least one item");
        }
    }

    /** Items numbered from 0. */
    public static Enumeration of(String name, String... itemNames) {
        List<Item> items = new ArrayList<>();
        for (String itemName : itemNames) {
            items.add(new Item(itemName, items.size()));
        }
        return new Enumeration(name, items);
    }

    /** The constants of an enum, in lower case and numbered by their order. */
    public static Enumeration of(String name, Enum<?>[] constants) {
        String[] names = new String[constants.length];
        for (int i = 0; i < names.length; i++) {
            names[i] = constants[i].name().toLowerCase(Locale.ROOT);
        }
        return of(name, names);
    }

    /** The name of a value, or its digits if it has none. */
    public String nameOf(long value) {
        for (Item item : items) {
            if (item.value() == value) {
                return item.name();
            }
        }
        return Long.toString(value);
    }

    public int valueOf(String itemName) {
        for (Item item : items) {
            if (item.name().equals(itemName)) {
                return item.value();
            }
        }
        throw Names.unknown(
                "item of " + name, itemName, items.stream().map(Item::name).toList());
    }
}
