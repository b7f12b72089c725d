package io.mpit.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mpit.Enumeration;
import io.mpit.MpitException;
import io.mpit.PvarClass;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class DeclarationsTest {
    private static final Topic TOPIC = Topic.of("declared", "");
    private static final Kind KIND = Kind.of("item");

    private static void assertRefused(String why, ThrowingCallable declaration) {
        assertThatThrownBy(declaration).isInstanceOf(MpitException.class).hasMessageContaining(why);
    }

    @Test
    void aRepeatedDeclarationMustSayTheSame() {
        assertThat(TOPIC.pvar("again", "Same.").counter())
                .isSameAs(TOPIC.pvar("again", "Same.").counter());
        assertRefused("in another way", () -> TOPIC.pvar("again", "Other.").counter());
        assertRefused("in another way", () -> TOPIC.pvar("again", "Same.").sharedCounter());
        TOPIC.cvar("again", "").flag(true);
        assertRefused("in another way", () -> TOPIC.cvar("again", "").flag(false));
    }

    @Test
    void aNameMustSuitEveryOutputFormat() {
        for (String name : List.of("", "1st", "a b", "größe", "a.b", "x".repeat(129))) {
            assertRefused("is not a name", () -> TOPIC.pvar(name, ""));
        }
    }

    @Test
    void aCategoryNeverContainsItself() {
        Topic inner = Topic.of("inner", "").within(Topic.of("middle", "").within(TOPIC));
        assertRefused("would contain itself", () -> TOPIC.within(inner));
        assertRefused("would contain itself", () -> TOPIC.within(TOPIC));
    }

    @Test
    void whatTheStandardForbidsCannotBeDeclared() {
        assertRefused(
                "only a STATE",
                () -> TOPIC.pvar("named", "").states(Enumeration.of("e", "a")).counter());
        assertRefused("integers", () -> TOPIC.pvar("real_state", "").real().gauge(PvarClass.STATE));
        assertRefused("on a level", () -> TOPIC.pvar("mark", "").gauge(PvarClass.HIGHWATERMARK));
        assertRefused("at least one item", () -> Enumeration.of("none"));
        assertRefused("repeated item", () -> Enumeration.of("twice", "a", "a"));
        assertRefused(
                "more than 7 fields", () -> TOPIC.event("wide", "").fields("a", "b", "c", "d", "e", "f", "g", "h"));
        assertRefused("named 'item'", () -> TOPIC.event("unbound", "").per(KIND).fields("a"));
        assertRefused(
                "must be from 1 to 9",
                () -> TOPIC.cvar("outside", "").range(1, 9).integer(0));
    }

    @Test
    void anObjectHasOneWriterOfEachValueOfItsKind() {
        Metric<WordArray> array = TOPIC.pvar("array", "").per(KIND).array(PvarClass.GENERIC, 0);
        try (Published item = KIND.publish("item")) {
            assertThat(array.of(item, 4)).isSameAs(array.of(item, 4)).isSameAs(array.of(item));
            assertRefused("another length", () -> array.of(item, 5));
            assertRefused(
                    "belongs to a process",
                    () -> TOPIC.pvar("whole", "").counter().of(item));
        }
    }
}
