package io.mpit.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Where a server listens, typed as {@code [HOST:]PORT}. Without a host it is on loopback. */
record ListenAddress(InetSocketAddress socket) {
    static final String LABEL = "[HOST:]PORT";
    static final int LAST_PORT = 65_535;

    static final class Converter implements ITypeConverter<ListenAddress> {
        @Override
        public ListenAddress convert(String typed) {
            String text = typed.strip();
            int colon = text.lastIndexOf(':');
            String port = text.substring(colon + 1);
            if (!port.matches("[0-9]{1,5}") || Integer.parseInt(port) > LAST_PORT) {
                throw new TypeConversionException("'" + typed + "' is not a port from 0 to 65535, or HOST:PORT");
            }
            String host = colon > 0 ? text.substring(0, colon) : "127.0.0.1";
            InetSocketAddress socket = new InetSocketAddress(host, Integer.parseInt(port));
            if (socket.isUnresolved()) throw new TypeConversionException("unknown host '" + host + "'");
            return new ListenAddress(socket);
        }
    }

    int port() {
        return socket.getPort();
    }

    ListenAddress withPort(int port) {
        return new ListenAddress(new InetSocketAddress(socket.getAddress(), port));
    }

    /** The host by which clients reach it: for a server on all interfaces, this machine's name. */
    String reachableHost() {
        try {
            return socket.getAddress().isAnyLocalAddress()
                    ? InetAddress.getLocalHost().getHostName()
                    : socket.getHostString();
        } catch (UnknownHostException e) {
            throw new UncheckedIOException(
                    new IOException("this machine's name does not resolve: " + e.getMessage(), e));
        }
    }

    IOException cannotListen(IOException cause) {
        return new IOException(
                "cannot listen on " + socket.getHostString() + ":" + port() + ": " + cause.getMessage(), cause);
    }

    @Override
    public String toString() {
        String host = reachableHost();
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port();
    }
}
