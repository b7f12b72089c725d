package io.mpit.impl.remote;

import io.mpit.ErrorCode;
import io.mpit.MpitException;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** Calls a process through its {@link Gateway}. RMI has no deadlines, so each call runs on a thread of its own. */
final class JmxLine implements Line {
    private static final long LEASE_MILLIS = 10_000;
    private static final long RENEW_MILLIS = 2000;
    private static final long CALL_MILLIS = 10_000;
    private static final long TELL_MILLIS = 2000;
    private static final ExecutorService CALLERS = Executors.newCachedThreadPool(
            Thread.ofPlatform().daemon().name("mpit-jmx-call").factory());

    private final JMXServiceURL url;
    private final JMXConnector connector;
    private final GatewayMBean gateway;
    private final String ticket;
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile boolean answering = true;

    private JmxLine(JMXServiceURL url, JMXConnector connector) throws IOException, JMException, InterruptedException {
        this.url = url;
        this.connector = connector;
        MBeanServerConnection server = connector.getMBeanServerConnection();
        ObjectName name = new ObjectName(Gateway.NAME);
        // A process registers its beans in the background.
        for (int i = 0; i < 100 && !server.isRegistered(name); i++) {
            Thread.sleep(50);
        }
        if (!server.isRegistered(name)) {
            throw new IOException("the process publishes no mpit variables there");
        }
        this.gateway = JMX.newMBeanProxy(server, name, GatewayMBean.class);
        this.ticket = gateway.enter(LEASE_MILLIS);
    }

    @SuppressWarnings("BanJNDI") // The URL is that of a server which the user of the tool chose to trust.
    static Line open(JMXServiceURL url, Map<String, ?> environment) {
        JmxLine line = within(2 * CALL_MILLIS, ErrorCode.CANNOT_INIT, url, () -> {
            JMXConnector connector = JMXConnectorFactory.connect(url, environment);
            try {
                return new JmxLine(url, connector);
            } catch (IOException | JMException | InterruptedException | RuntimeException e) {
                connector.close();
                throw e;
            }
        });
        CALLERS.execute(line::renew);
        return line;
    }

    private static <T> T within(long millis, ErrorCode onFailure, JMXServiceURL url, Callable<T> call) {
        Future<T> result = CALLERS.submit(call);
        String why;
        Exception failure;
        try {
            return result.get(millis, TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            result.cancel(true);
            failure = e;
            why = "no answer in " + millis / 1000 + " s; a write may yet be applied";
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            failure = e;
            why = "interrupted; a write may yet be applied";
        } catch (ExecutionException e) {
            failure = e;
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            why = Objects.requireNonNullElse(
                    cause.getMessage(), cause.getClass().getSimpleName());
        }
        throw new MpitException(onFailure, "cannot reach " + url + ": " + why.replace('\n', ' '), failure);
    }

    private void renew() {
        try {
            while (!closed.await(RENEW_MILLIS, TimeUnit.MILLISECONDS)) {
                attempt(
                        CALL_MILLIS,
                        () -> gateway.call(ticket, Call.NANO_TIME.request().toBytes()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public byte[] exchange(byte[] request) {
        answering = false;
        byte[] reply = within(CALL_MILLIS, ErrorCode.NOT_ACCESSIBLE, url, () -> gateway.call(ticket, request));
        answering = true;
        return reply;
    }

    @Override
    public void tell(byte[] request) {
        attempt(answering ? TELL_MILLIS : 0, () -> gateway.call(ticket, request));
    }

    /** Makes a call that goes on if we stop waiting. If it never arrives, the lease puts things right. */
    private void attempt(long millis, Callable<?> call) {
        try {
            CALLERS.submit(call).get(millis, TimeUnit.MILLISECONDS);
            answering = true;
        } catch (ExecutionException | TimeoutException e) {
            answering = false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        closed.countDown();
        attempt(answering ? TELL_MILLIS : 0, () -> {
            try (connector) {
                gateway.leave(ticket);
            }
            return ticket;
        });
    }
}
