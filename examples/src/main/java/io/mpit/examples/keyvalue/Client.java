package io.mpit.examples.keyvalue;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mpit.transport.Link;
import io.mpit.transport.Receiver;
import io.mpit.transport.TcpOptions;
import io.mpit.transport.Transport;
import io.mpit.transport.TransportKind;
import io.mpit.transport.TransportOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** Sends one request to a {@link Server}. With {@code -Dtcp=true} it uses TCP even on the server's machine. */
public final class Client implements Receiver {
    private List<String> reply = List.of();

    private Client() {}

    public static void main(String[] args) {
        if (args.length < 2) exit(2, "usage: Client INVITATION-FILE put KEY VALUE | get KEY | stop");
        try {
            List<String> reply = new Client()
                    .ask(Invitation.read(Path.of(args[0])), List.of(args).subList(1, args.length));
            if (reply.getFirst().equals(Frames.ERROR)) exit(1, reply.getLast());
            reply.stream().skip(1).forEach(System.out::println);
        } catch (IOException | IllegalArgumentException e) {
            exit(1, String.valueOf(e.getMessage()));
        }
    }

    @Override
    public boolean onFrame(Link link, long address, int bytes) {
        reply = Frames.read(address, bytes);
        return false;
    }

    @Override
    public void onClosed(Link link, String cause) {
        if (reply.isEmpty()) reply = List.of(Frames.ERROR, "the server has gone: " + cause);
    }

    private List<String> ask(Invitation server, List<String> request) throws IOException {
        TransportOptions options = new TransportOptions(UUID.randomUUID().toString())
                .tcp(new TcpOptions(server.secret().getBytes(UTF_8)));
        if (Boolean.getBoolean("tcp")) options.kinds(Set.of(TransportKind.TCP));
        try (Transport transport = Transport.open(options, this)) {
            // A new link has room for any one frame, and one that cannot connect ends in onClosed.
            Frames.send(transport.connect(server.address()), request);
            while (reply.isEmpty()) transport.await(1_000);
            return reply;
        }
    }

    private static void exit(int status, String complaint) {
        System.err.println(complaint);
        System.exit(status);
    }
}
