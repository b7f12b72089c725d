package io.mpit.system.messages;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/** The port that a rank listens on, as the system shows it. */
final class Port {
    private static final int CHALLENGE_BYTES = 24;
    private static final int HELLO_BYTES = 98;
    private static final String LISTEN = "0A";

    private Port() {}

    static void isAbsent(Rank rank) throws IOException {
        Rank.require(listening().isEmpty(), "rank " + rank.number() + " listens on no port");
    }

    /** Each rank calls its own port as a browser would, with no secret, and as a later version. */
    static void turnsStrangersAway(Rank rank) throws IOException {
        List<InetSocketAddress> sockets = listening();
        Rank.require(sockets.size() == 1 && sockets.getFirst().getAddress().isLoopbackAddress(), sockets + " is local");
        for (int stranger = 0; stranger < 3; stranger++) {
            try (Socket socket = new Socket()) {
                socket.connect(sockets.getFirst());
                byte[] challenge = socket.getInputStream().readNBytes(CHALLENGE_BYTES);
                byte[] hello = Arrays.copyOf(challenge, HELLO_BYTES);
                if (stranger == 0) hello = "GET / HTTP/1.0\r\n\r\n".getBytes(StandardCharsets.US_ASCII);
                if (stranger == 1) hello[Integer.BYTES]++;
                socket.getOutputStream().write(hello);
                socket.getInputStream().readAllBytes();
            }
        }
        Rank.require(rank.total("transport_refused_connections") == 3, "each stranger is counted");
    }

    private static List<InetSocketAddress> listening() throws IOException {
        Set<String> own = new HashSet<>();
        try (DirectoryStream<Path> descriptors = Files.newDirectoryStream(Path.of("/proc/self/fd"))) {
            for (Path descriptor : descriptors) {
                try {
                    own.add(Files.readSymbolicLink(descriptor).toString());
                } catch (NoSuchFileException closedMeanwhile) {
                    // A listening socket stays.
                }
            }
        }
        List<InetSocketAddress> sockets = new ArrayList<>();
        for (Path table : List.of(Path.of("/proc/self/net/tcp"), Path.of("/proc/self/net/tcp6"))) {
            for (String line : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
                String[] fields = line.strip().split("\\s+", -1);
                if (fields[3].equals(LISTEN) && own.contains("socket:[" + fields[9] + "]")) {
                    sockets.add(parse(fields[1]));
                }
            }
        }
        return sockets;
    }

    /** The kernel prints an address as native words in hexadecimal. */
    private static InetSocketAddress parse(String socket) throws IOException {
        int colon = socket.indexOf(':');
        ByteBuffer address = ByteBuffer.allocate(colon / 2).order(ByteOrder.nativeOrder());
        for (int at = 0; at < colon; at += 8) address.putInt(HexFormat.fromHexDigits(socket, at, at + 8));
        int port = HexFormat.fromHexDigits(socket, colon + 1, socket.length());
        return new InetSocketAddress(InetAddress.getByAddress(address.array()), port);
    }
}
