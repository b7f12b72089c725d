package io.mpit.cli;

import io.mpit.Mpit;
import java.io.IOException;
import java.net.MalformedURLException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import javax.management.remote.JMXServiceURL;
import org.jspecify.annotations.Nullable;

/**
 * The password of JMX ports: the flags that make a JVM ask for it, and connecting with it. The file is in the JDK's own
 * format, a line with a user and a password.
 */
final class JmxAccess {
    static final String OPTION = "--jmx-password-file";
    static final String OPTION_DESCRIPTION =
            "A file with the JMX user and password on one line. By default ~/.config/mpit/jmx.password.";

    private static final String AGENT = "-Dcom.sun.management.jmxremote.";
    private static final int PASSWORD_BYTES = 16;

    private JmxAccess() {}

    private record Login(String user, String password) {}

    /** Connects with the password in the file, or in the default one if that exists. */
    static Mpit connect(String address, @Nullable Path passwordFile) throws IOException {
        JMXServiceURL url;
        try {
            String text = address.strip();
            url = new JMXServiceURL(text.matches("[^/]+:[0-9]+") ? url(text) : text);
        } catch (MalformedURLException e) {
            throw new IllegalArgumentException("--jmx takes a service:jmx: URL or HOST:PORT, not '" + address + "'", e);
        }
        if (passwordFile == null && !Files.exists(defaultFile())) return Mpit.connect(url);
        Login login = read(passwordFile == null ? defaultFile() : passwordFile);
        return Mpit.connect(url, login.user(), login.password());
    }

    static String url(String hostAndPort) {
        return "service:jmx:rmi:///jndi/rmi://" + hostAndPort + "/jmxrmi";
    }

    /** The flags with which the JDK's agent asks for the password. The default file is made if there is none. */
    static List<String> serverFlags(@Nullable Path passwordFile) throws IOException {
        Path file = passwordFile == null ? defaultFile() : passwordFile.toAbsolutePath();
        if (passwordFile == null) {
            byte[] secret = new byte[PASSWORD_BYTES];
            new SecureRandom().nextBytes(secret);
            createOnce(file, "mpit " + HexFormat.of().formatHex(secret));
        }
        String user = read(file).user();
        Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(file);
        if (permissions.stream().anyMatch(permission -> !permission.name().startsWith("OWNER"))) {
            throw new IllegalArgumentException("others can open the password file; run: chmod 600 " + file);
        }
        Path access = defaultFile().resolveSibling("jmx-" + user + ".access");
        createOnce(access, user + " readwrite");
        return List.of(
                AGENT + "authenticate=true",
                AGENT + "password.file=" + file,
                // Or the first rank would replace the password with its hash, which a client cannot use.
                AGENT + "password.toHashes=false",
                AGENT + "access.file=" + access,
                AGENT + "ssl=false");
    }

    /** The registry and the server share the port, so that one hole in a firewall or one tunnel is enough. */
    static List<String> portFlags(ListenAddress address) {
        return List.of(
                AGENT + "port=" + address.port(),
                AGENT + "rmi.port=" + address.port(),
                AGENT + "host=" + address.socket().getAddress().getHostAddress(),
                "-Djava.rmi.server.hostname=" + address.reachableHost(),
                "-Dmpit.jmx_url=" + url(address.toString()));
    }

    private static Path defaultFile() {
        String config = System.getenv().getOrDefault("XDG_CONFIG_HOME", "");
        String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
        return (config.isEmpty() ? Path.of(home, ".config") : Path.of(config))
                .resolve("mpit/jmx.password")
                .toAbsolutePath();
    }

    private static Login read(Path file) throws IOException {
        for (String line : Files.readAllLines(file, StandardCharsets.ISO_8859_1)) {
            if (line.isBlank() || line.strip().startsWith("#")) continue;
            String[] words = line.strip().split("\\s+", -1);
            // The JDK reads the file as properties, where these signs would not stand for themselves.
            if (words.length == 2 && words[0].matches("[\\w.-]+") && words[1].matches("(?![=:])[!-~&&[^\\\\]]+")) {
                return new Login(words[0], words[1]);
            }
            break;
        }
        throw new IllegalArgumentException(
                file + " must hold a user and a plain password on one line, such as 'mpit s3cret'");
    }

    /** Ranks on many nodes may race to make the file, and all must end up with the same whole one. */
    private static void createOnce(Path file, String line) throws IOException {
        if (Files.exists(file)) return;
        Path draft = Files.createTempFile(Files.createDirectories(file.resolveSibling("")), "jmx", ".tmp");
        try {
            Files.createLink(file, Files.writeString(draft, line + "\n"));
        } catch (FileAlreadyExistsException _) {
            // Another rank was first.
        } finally {
            Files.delete(draft);
        }
    }
}
