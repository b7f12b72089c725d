package io.mpit.transport;

import java.io.IOException;
import java.math.BigInteger;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** This machine's network addresses: which to listen on, and which of a peer's to try first. No name is resolved. */
record Interfaces(List<Local> locals) {
    private static final int MOST_ADDRESSES = 8;

    /** An address of an interface that is up. */
    record Local(String name, InetAddress address, int prefixBits) {
        @Override
        public String toString() {
            return name + " " + literal(address);
        }
    }

    static Interfaces ofThisMachine() throws IOException {
        List<Local> locals = new ArrayList<>();
        for (NetworkInterface device : Collections.list(NetworkInterface.getNetworkInterfaces())) {
            if (!device.isUp()) continue;
            for (InterfaceAddress at : device.getInterfaceAddresses()) {
                // A link-local IPv6 address means nothing without its scope, which differs at the peer.
                if (at.getAddress() instanceof Inet4Address || !at.getAddress().isLinkLocalAddress()) {
                    locals.add(new Local(device.getName(), at.getAddress(), at.getNetworkPrefixLength()));
                }
            }
        }
        return new Interfaces(locals);
    }

    /** The addresses that a choice of {@link TcpOptions#interfaces} stands for. */
    List<InetAddress> choose(String choice) throws IOException {
        List<InetAddress> chosen = new ArrayList<>();
        for (String item : choice.strip().split("[,\\s]+", -1)) chosen.addAll(matching(item));
        if (chosen.isEmpty()) {
            String known = locals.stream().map(Local::toString).collect(Collectors.joining(", "));
            throw new IOException("no network interface that is up matches \"" + choice + "\"; there are " + known);
        }
        return chosen.stream().distinct().limit(MOST_ADDRESSES).toList();
    }

    /**
     * A peer's sockets, best first: those on a subnet of this machine, then the rest. Last come the addresses that this
     * machine has too, as with a container bridge on each, since they lead back here.
     */
    List<InetSocketAddress> rank(List<InetSocketAddress> sockets) {
        return sockets.stream()
                .sorted(Comparator.comparingInt(socket -> distance(socket.getAddress())))
                .toList();
    }

    static String encode(List<InetSocketAddress> sockets) {
        return sockets.stream().map(Interfaces::describe).collect(Collectors.joining(","));
    }

    /** Throws {@link IllegalArgumentException} for text that {@link #encode} did not give. */
    static List<InetSocketAddress> decode(String text) {
        List<InetSocketAddress> sockets = new ArrayList<>();
        for (String socket : text.split(",", -1)) {
            int colon = socket.lastIndexOf(':');
            if (colon < 0) throw new IllegalArgumentException("not an address and a port: " + socket);
            InetAddress host = InetAddress.ofLiteral(socket.substring(0, colon));
            sockets.add(new InetSocketAddress(host, Integer.parseInt(socket.substring(colon + 1))));
        }
        return sockets;
    }

    static String describe(InetSocketAddress socket) {
        String host = literal(socket.getAddress());
        return (socket.getAddress() instanceof Inet4Address ? host : "[" + host + "]") + ":" + socket.getPort();
    }

    private List<InetAddress> matching(String item) {
        List<InetAddress> named = where(local -> local.name.equals(item));
        if (!named.isEmpty()) return named;
        return switch (item.toLowerCase(Locale.ROOT)) {
            case TcpOptions.LOOPBACK ->
                where(local -> local.address.isLoopbackAddress()).stream()
                        .limit(1)
                        .toList();
            case TcpOptions.ALL_INTERFACES -> {
                List<InetAddress> outward = where(local -> !local.address.isLoopbackAddress());
                yield outward.isEmpty() ? matching(TcpOptions.LOOPBACK) : outward;
            }
            default -> inSubnet(item);
        };
    }

    private List<InetAddress> inSubnet(String item) {
        String[] parts = item.split("/", 2);
        try {
            InetAddress subnet = InetAddress.ofLiteral(parts[0]);
            int bits = parts.length == 1 ? subnet.getAddress().length * Byte.SIZE : Integer.parseInt(parts[1]);
            return where(local -> sharePrefix(local.address, subnet, bits));
        } catch (IllegalArgumentException nameOfNoInterfaceHere) {
            // One list may serve machines whose interfaces have different names.
            return List.of();
        }
    }

    /** IPv6 addresses count only where there is no IPv4 one. */
    private List<InetAddress> where(Predicate<Local> wanted) {
        List<InetAddress> all =
                locals.stream().filter(wanted).map(Local::address).toList();
        List<InetAddress> older =
                all.stream().filter(Inet4Address.class::isInstance).toList();
        return older.isEmpty() ? all : older;
    }

    private int distance(InetAddress peer) {
        if (locals.stream().anyMatch(local -> local.address.equals(peer))) return 2;
        return locals.stream().anyMatch(local -> sharePrefix(local.address, peer, local.prefixBits)) ? 0 : 1;
    }

    private static boolean sharePrefix(InetAddress one, InetAddress other, int bits) {
        byte[] a = one.getAddress();
        byte[] b = other.getAddress();
        int differing = new BigInteger(1, a).xor(new BigInteger(1, b)).bitLength();
        return a.length == b.length && bits >= 0 && differing <= a.length * Byte.SIZE - bits;
    }

    private static String literal(InetAddress address) {
        return address.getHostAddress().split("%", 2)[0];
    }
}
