package io.mpit.benchmarks.tools;

import io.mpit.Mpit;
import io.mpit.PvarHandle;
import io.mpit.Session;
import io.mpit.Snapshot;
import java.io.IOException;
import javax.management.remote.JMXServiceURL;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Reads through each way in, of a process as large as a rank and of one ten times as large. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls the set-up.
public class Reads {
    @Param({"open", "attach", "connect"})
    public String way;

    @Param({"1", "10"})
    public int scale;

    private @Nullable Process other;
    private Mpit mpit;
    private PvarHandle ofObject;
    private PvarHandle ofAllObjects;

    @Setup
    public void open() throws IOException {
        if (way.equals("open")) {
            Publisher.publish(scale);
            mpit = Mpit.open();
        } else {
            other = Publisher.spawn(Publisher.class, Integer.toString(scale));
            JMXServiceURL url = new JMXServiceURL(Publisher.firstLine(other));
            mpit = way.equals("attach") ? Mpit.attach(other.pid()) : Mpit.connect(url);
        }
        Session session = mpit.newSession();
        ofObject = session.handle(
                mpit.pvar("each7"), mpit.objects(Publisher.THING.binding()).getLast());
        ofAllObjects = session.handle(mpit.pvar("each7"));
        session.startAll();
    }

    @TearDown
    public void close() throws IOException, InterruptedException {
        mpit.close();
        if (other != null) {
            other.getOutputStream().close();
            other.waitFor();
        }
    }

    @Benchmark
    public long value() {
        return ofObject.readLong();
    }

    @Benchmark
    public long total() {
        return ofAllObjects.readLong();
    }

    @Benchmark
    public Snapshot snapshot() {
        return mpit.snapshot();
    }
}
