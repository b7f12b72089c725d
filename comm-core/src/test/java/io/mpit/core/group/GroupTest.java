package io.mpit.core.group;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class GroupTest {
    @Provide
    Arbitrary<List<Integer>> members() {
        return Arbitraries.integers().between(0, 7).list().uniqueElements().ofMaxSize(6);
    }

    @Property(tries = 500, seed = "1")
    void behavesAsAList(@ForAll("members") List<Integer> a, @ForAll("members") List<Integer> b) {
        Group first = of(a.stream());
        Group second = of(b.stream());
        for (int world = 0; world < 10; world++) assertThat(first.rankOf(world)).isEqualTo(a.indexOf(world));
        for (int rank = 0; rank < a.size(); rank++) {
            assertThat(first.worldRank(rank)).isEqualTo(a.get(rank));
            assertThat(first.translate(rank, second)).isEqualTo(b.indexOf(a.get(rank)));
        }
        assertThat(first.union(second))
                .isEqualTo(of(Stream.concat(a.stream(), b.stream()).distinct()));
        assertThat(first.intersection(second)).isEqualTo(of(a.stream().filter(b::contains)));
        assertThat(first.difference(second)).isEqualTo(of(a.stream().filter(member -> !b.contains(member))));
        Group.Likeness ifNotIdentical =
                Set.copyOf(a).equals(Set.copyOf(b)) ? Group.Likeness.SIMILAR : Group.Likeness.UNEQUAL;
        assertThat(first.compare(second)).isEqualTo(a.equals(b) ? Group.Likeness.IDENTICAL : ifNotIdentical);
    }

    @Example
    void includesAndExcludes() {
        Group group = Group.range(10, 8);
        assertThat(group.include(5, 0, 2).worldRanks()).containsExactly(15, 10, 12);
        assertThat(group.exclude(7, 0, 2).worldRanks()).containsExactly(11, 13, 14, 15, 16);
        assertThat(group.includeRanges(new int[][] {{7, 2, -2}, {0, 0, 1}}).worldRanks())
                .containsExactly(17, 15, 13, 10);
        assertThat(group.excludeRanges(new int[][] {{0, 8, 3}}).worldRanks()).containsExactly(11, 12, 14, 15, 17);
        assertThatThrownBy(() -> group.include(1, 1)).hasMessage("rank 1 is named twice");
        assertThatThrownBy(() -> group.exclude(8)).hasMessage("rank 8 is not in a group of 8");
        assertThatThrownBy(() -> group.includeRanges(new int[][] {{0, 3, -1}})).hasMessageContaining("never reaches");
    }

    @Example
    void aRangeTakesNoRoom() {
        assertThat(Group.range(0, Integer.MAX_VALUE).rankOf(2_000_000_000)).isEqualTo(2_000_000_000);
    }

    private static Group of(Stream<Integer> members) {
        return Group.of(members.mapToInt(Integer::intValue).toArray());
    }
}
