package io.mpit.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.jspecify.annotations.Nullable;

/** Holds the hashed matcher against two plain lists that are searched from the front. */
class MatcherTest {
    private static final int SCOPES = 2;
    private static final int SOURCES = 3;

    enum Action {
        POST,
        ARRIVE,
        CANCEL
    }

    /** For a cancel, the tag picks the receive. */
    record Step(Action action, int scope, int source, int tag, int pattern, int sequence) {}

    private record Posted(Step asked, Receive receive) {}

    private record Waiting(Step sent, Envelope message) {}

    @Provide
    Arbitrary<List<Step>> steps() {
        Arbitrary<Integer> tags = Arbitraries.oneOf(
                Arbitraries.integers().between(0, 3),
                Arbitraries.integers().between(0, 400),
                Arbitraries.just(Integer.MAX_VALUE));
        return Combinators.combine(
                        Arbitraries.of(Action.POST, Action.POST, Action.ARRIVE, Action.ARRIVE, Action.CANCEL),
                        Arbitraries.integers().between(0, SCOPES - 1),
                        Arbitraries.integers().between(0, SOURCES - 1),
                        tags,
                        Arbitraries.integers().between(0, Matcher.PATTERNS - 1),
                        Arbitraries.integers().between(0, 20))
                .as(Step::new)
                .list()
                .ofMaxSize(600);
    }

    @Property(seed = "4", tries = 300)
    void pairsAsListsWould(@ForAll("steps") List<Step> steps) {
        Model model = new Model();
        for (Step step : steps) {
            switch (step.action) {
                case POST -> model.post(step);
                case ARRIVE -> model.arrive(step);
                case CANCEL -> model.cancel(step);
            }
        }
        assertThat(model.matcher.postedReceives())
                .isEqualTo(model.posted.stream().map(Posted::receive).toList());
        assertThat(model.matcher.unexpectedMessages())
                .isEqualTo(model.waiting.stream().map(Waiting::message).toList());
    }

    private static final class Model {
        final Matcher matcher = new Matcher();
        final Matcher.Scope[] scopes = {new Matcher.Scope(0), new Matcher.Scope(1)};
        final List<Posted> posted = new ArrayList<>();
        final List<Waiting> waiting = new ArrayList<>();

        void post(Step step) {
            Matcher.Scope scope = scopes[step.scope];
            Receive receive = new Receive();
            receive.pattern = step.pattern;
            receive.key = Matcher.key(step.pattern, scope, source(step), step.tag, step.sequence);
            @Nullable
            Waiting expected = waiting.stream()
                    .filter(w -> matches(step, w.sent))
                    .findFirst()
                    .orElse(null);
            assertThat(matcher.findUnexpected(scope, receive.pattern, receive.key))
                    .isSameAs(expected == null ? null : expected.message);
            if (expected == null) {
                matcher.post(scope, receive);
                posted.add(new Posted(step, receive));
            } else {
                matcher.removeUnexpected(scope, expected.message);
                waiting.remove(expected);
            }
        }

        void arrive(Step step) {
            @Nullable
            Posted expected = posted.stream()
                    .filter(p -> matches(p.asked, step))
                    .findFirst()
                    .orElse(null);
            assertThat(matcher.findPosted(scopes[step.scope], source(step), step.tag, step.sequence))
                    .isSameAs(expected == null ? null : expected.receive);
            if (expected != null) {
                withdraw(expected);
                return;
            }
            Envelope message = new Envelope();
            message.source = source(step);
            message.tag = step.tag;
            message.sequence = step.sequence;
            matcher.addUnexpected(scopes[step.scope], message);
            waiting.add(new Waiting(step, message));
        }

        void cancel(Step step) {
            if (!posted.isEmpty()) withdraw(posted.get(step.tag % posted.size()));
        }

        private void withdraw(Posted entry) {
            matcher.withdraw(scopes[entry.asked.scope], entry.receive);
            posted.remove(entry);
        }

        private static int source(Step step) {
            return SCOPES + step.scope * SOURCES + step.source;
        }

        private static boolean matches(Step asked, Step sent) {
            boolean source = asked.source == sent.source || (asked.pattern & Matcher.ANY_SOURCE) != 0;
            boolean tag = asked.tag == sent.tag || (asked.pattern & Matcher.ANY_TAG) != 0;
            boolean rest = asked.pattern == Matcher.BY_SEQUENCE ? asked.sequence == sent.sequence : tag;
            return asked.scope == sent.scope && source && rest;
        }
    }
}
