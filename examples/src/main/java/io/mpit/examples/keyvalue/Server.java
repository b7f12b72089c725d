package io.mpit.examples.keyvalue;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mpit.transport.Link;
import io.mpit.transport.Receiver;
import io.mpit.transport.TcpOptions;
import io.mpit.transport.Transport;
import io.mpit.transport.TransportOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Keeps text under keys, on one thread, for clients that come and go. */
public final class Server implements Receiver {
    private final Map<String, String> values = new HashMap<>();
    private boolean stopping;

    private Server() {}

    public static void main(String[] args) throws IOException {
        if (args.length < 1 || args.length > 2) {
            System.err.println("usage: Server INVITATION-FILE [INTERFACES]");
            System.exit(2);
        }
        Path file = Path.of(args[0]);
        String secret = UUID.randomUUID().toString();
        TcpOptions tcp = new TcpOptions(secret.getBytes(UTF_8));
        if (args.length == 2) tcp.interfaces(args[1]);
        Server server = new Server();
        try (Transport transport =
                Transport.open(new TransportOptions(UUID.randomUUID().toString()).tcp(tcp), server)) {
            new Invitation(transport.address(), secret).write(file);
            System.out.println("serving");
            while (!server.stopping) transport.await(1_000);
            Files.deleteIfExists(file);
        }
    }

    @Override
    public boolean onFrame(Link link, long address, int bytes) {
        List<String> reply = answer(Frames.read(address, bytes));
        try {
            // A client asks one thing at a time, so only one that has stopped reading can fill its link.
            if (!Frames.send(link, reply)) link.close();
        } catch (IllegalArgumentException putOverAWiderLink) {
            Frames.send(link, List.of(Frames.ERROR, "the answer is too long for this link"));
        }
        return true;
    }

    @Override
    public void onConnected(Link link) {
        System.out.println(link.peerName() + " came by " + link.kind().label());
    }

    @Override
    public void onClosed(Link link, String cause) {
        System.out.println(link.peerName() + " left: " + cause);
    }

    private List<String> answer(List<String> request) {
        String verb = request.getFirst();
        if (verb.equals("put") && request.size() == 3) {
            values.put(request.get(1), request.get(2));
            return List.of(Frames.OK);
        }
        if (verb.equals("get") && request.size() == 2) {
            String value = values.get(request.get(1));
            return value == null ? List.of(Frames.ERROR, "no such key: " + request.get(1)) : List.of(Frames.OK, value);
        }
        if (verb.equals("stop") && request.size() == 1) {
            stopping = true;
            return List.of(Frames.OK);
        }
        return List.of(Frames.ERROR, "a request is put KEY VALUE, get KEY or stop");
    }
}
