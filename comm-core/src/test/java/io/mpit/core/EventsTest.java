package io.mpit.core;

import static io.mpit.core.Communicator.ANY_SOURCE;
import static io.mpit.core.Communicator.ANY_TAG;
import static io.mpit.core.Messages.receiveLong;
import static io.mpit.core.Messages.sendLong;
import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.CallbackSafety;
import io.mpit.Event;
import io.mpit.EventRegistration;
import io.mpit.EventType;
import io.mpit.Mpit;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The events that a known exchange raises. */
class EventsTest {
    private final Mpit mpit = Mpit.open();
    private final List<String> seen = new CopyOnWriteArrayList<>();

    @AfterEach
    void close() {
        mpit.close();
    }

    @Test
    void anUnexpectedMessageIsFollowedFromSendToReceive() {
        Ranks.run(1, self -> {
            sendLong(self, 0, 0, 1);
            receiveLong(self, 0, 1);
            listen("comm_call_", "comm_send_", "comm_message_", "comm_receive_");
            sendLong(self, 0, 0, 7);
            self.probe(0, 7, true, Status.FACTORY);
            receiveLong(self, ANY_SOURCE, ANY_TAG);
        });
        assertThat(seen)
                .containsExactly(
                        "call_entered send 0",
                        "send_posted 0 0 7 8 1",
                        "send_completed 0 0 7 8 1 0",
                        "call_left send 0",
                        "call_entered probe 0",
                        "message_arrived 0 0 7 8 1",
                        "message_queued 0 0 7 8 1",
                        "call_left probe 0",
                        "call_entered recv 0",
                        "receive_posted 0 -1 -1 8 2",
                        "message_matched 0 0 7 8 1 2",
                        "receive_completed 0 0 7 8 1 2",
                        "call_left recv 0");
    }

    @Test
    void communicatorsAndCollectivesAreAnnouncedButNotTheirMessages() {
        Ranks.run(1, self -> {
            listen("comm_communicator_", "comm_collective_", "comm_send_");
            Communicator made = self.endpoint().newCommunicator(77, self.group(), null);
            made.collectives().barrier().run();
            made.free();
        });
        assertThat(seen)
                .containsExactly(
                        "communicator_made 77 1 0",
                        "collective_begun 77 barrier 0 -1 0",
                        "collective_ended 77 barrier 0 -1 0",
                        "communicator_freed 77 1 0");
    }

    @Test
    void aWaitNamesItsCauseAndItsPeer() {
        listen("comm_wait_");
        Ranks.run(2, world -> {
            if (world.rank() == 0) {
                receiveLong(world, 1, 0);
            } else {
                Observer.awaitSleeper(0);
                sendLong(world, 0, 0, 0);
            }
        });
        assertThat(seen).startsWith("wait_begun waiting_for_message 1").endsWith("wait_ended waiting_for_message 1");
    }

    @Test
    void aCallbackMayItselfCallTheLibrary() {
        Ranks.run(1, self -> {
            EventRegistration registration = mpit.register(mpit.event("comm_message_queued"));
            registration.onEvent(CallbackSafety.THREAD_SAFE, event -> {
                if (event.get("tag") == 1) sendLong(self, 99, 0, 2);
            });
            sendLong(self, 0, 0, 1);
            assertThat(receiveLong(self, 0, 2)).isEqualTo(99);
        });
    }

    private void listen(String... prefixes) {
        for (EventType type : mpit.events()) {
            for (String prefix : prefixes) {
                if (type.name().startsWith(prefix)) mpit.register(type).onEvent(CallbackSafety.THREAD_SAFE, this::note);
            }
        }
    }

    private void note(Event event) {
        StringBuilder line = new StringBuilder(event.type().name().substring("comm_".length()));
        for (int i = 0; i < event.type().fields().size(); i++) {
            line.append(' ').append(event.type().fields().get(i).format(event.get(i)));
        }
        seen.add(line.toString());
    }
}
