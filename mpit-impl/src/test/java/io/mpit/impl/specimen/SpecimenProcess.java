package io.mpit.impl.specimen;

import io.mpit.PageInfo;
import io.mpit.Pages;
import io.mpit.impl.page.PageFiles;
import io.mpit.testing.Command;
import io.mpit.testing.Running;
import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** The {@link Specimen} in a JVM of its own. */
public final class SpecimenProcess implements AutoCloseable {
    public final Running running;
    public final JMXServiceURL url;
    public final MBeanServerConnection beans;
    public final Subject subject;

    public SpecimenProcess() {
        this(UnaryOperator.identity());
    }

    @SuppressWarnings("BanJNDI") // Our own child, on loopback.
    public SpecimenProcess(UnaryOperator<Command> adjust) {
        running = adjust.apply(java(Specimen.class)).start();
        try {
            url = new JMXServiceURL(running.awaitLine("service:jmx"));
            beans = JMXConnectorFactory.connect(url).getMBeanServerConnection();
            subject = JMX.newMBeanProxy(beans, new ObjectName(Specimen.BEAN), Subject.class);
        } catch (IOException | JMException e) {
            running.close();
            throw new IllegalStateException(e);
        }
    }

    /** The one that tests share. It ends with this JVM, which holds its input. */
    public static SpecimenProcess shared() {
        return Shared.PROCESS;
    }

    /** A JVM that is quick to start. */
    public static Command java(Class<?> main, Object... arguments) {
        return Command.java(
                List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"), main, arguments);
    }

    /** Kills the process, and removes the page that it leaves. */
    @Override
    public void close() {
        running.close();
        for (PageInfo page : Pages.list()) {
            if (page.process().pid() == running.pid()) {
                PageFiles.remove(page.path());
            }
        }
    }

    private static final class Shared {
        static final SpecimenProcess PROCESS = new SpecimenProcess();
    }
}
