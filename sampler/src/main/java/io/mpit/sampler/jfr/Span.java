package io.mpit.sampler.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

/** The pairs of events that become one event with a duration, which is what Mission Control draws. */
@Category(JfrTool.CATEGORY)
@StackTrace(false)
abstract class Span extends Event {
    @Name("io.mpit.Call")
    @Label("Call")
    @Description("A call of the message-passing library.")
    static final class Call extends Span {
        @Label("Operation")
        String operation = "";

        @Label("Communicator")
        long communicator;
    }

    @Name("io.mpit.Wait")
    @Label("Wait")
    @Description("A thread waited inside a call.")
    static final class Wait extends Span {
        @Label("Cause")
        String cause = "";

        @Label("Peer")
        long peer;
    }

    @Name("io.mpit.Region")
    @Label("Region")
    @Description("A phase that the program named.")
    static final class Region extends Span {
        @Label("Name")
        String name = "";
    }
}
