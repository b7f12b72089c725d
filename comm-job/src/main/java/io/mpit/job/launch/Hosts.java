package io.mpit.job.launch;

import io.mpit.provider.ThisProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Reads the host lists and host files of {@code mpirun}, and accepts those that name only this machine. */
public final class Hosts {
    private static final String BYTE_ORDER_MARK = Character.toString(0xfeff);

    private int slots;

    /** How many ranks the hosts have room for, or 0 if none was given. */
    public int slots() {
        return slots;
    }

    /** Adds {@code HOST[:SLOTS],...}. A host without a count has one slot. */
    public void addList(String list) throws IOException {
        for (String entry : list.split(",", -1)) {
            if (!entry.isBlank()) add(entry.strip(), 1);
        }
    }

    /** Adds lines of {@code HOST [slots=N]} or {@code HOST:N}. A host without a count has a slot for each core. */
    public void addFile(Path file) throws IOException {
        int before = slots;
        boolean uncounted = false;
        if (Files.isDirectory(file)) throw new BadLaunchException("the host file " + file + " is a folder");
        // A comment may be in any encoding.
        String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        for (String line : text.replace(BYTE_ORDER_MARK, "").lines().toList()) {
            String[] words = line.replaceFirst("#.*", "")
                    .replaceAll("\\s*=\\s*", "=")
                    .strip()
                    .split("\\s+", -1);
            if (words[0].isEmpty()) continue;
            int count = 0;
            for (String word : words) {
                if (word.startsWith("slots=")) count = count(word.substring("slots=".length()), line);
            }
            uncounted |= add(words[0], count) == 0;
        }
        if (uncounted) slots = Math.max(slots, before + Runtime.getRuntime().availableProcessors());
    }

    private int add(String entry, int otherwise) throws IOException {
        int colon = entry.indexOf(':') == entry.lastIndexOf(':') ? entry.indexOf(':') : -1;
        String host = colon < 0 ? entry : entry.substring(0, colon);
        if (!isThisMachine(host.toLowerCase(Locale.ROOT))) {
            throw new BadLaunchException("mpit run starts ranks on this machine only, not on " + host + "; for a"
                    + " cluster, put 'mpit java' after its own launcher: mpirun -np N --host ... mpit java ...");
        }
        int count = colon < 0 ? otherwise : count(entry.substring(colon + 1), entry);
        slots += count;
        return count;
    }

    private static int count(String digits, String context) {
        if (!digits.matches("[0-9]{1,6}")) throw new BadLaunchException("cannot read the slots in '" + context + "'");
        return Integer.parseInt(digits);
    }

    /** It goes by names and literal addresses, and so never waits for a name server. */
    private static boolean isThisMachine(String host) throws IOException {
        if (host.equals("localhost") || host.equals("localhost.localdomain")) return true;
        InetAddress address;
        try {
            address = InetAddress.ofLiteral(host);
        } catch (IllegalArgumentException isName) {
            return firstLabel(ThisProcess.info().host().toLowerCase(Locale.ROOT))
                    .equals(firstLabel(host));
        }
        return address.isLoopbackAddress() || NetworkInterface.getByInetAddress(address) != null;
    }

    private static String firstLabel(String name) {
        return name.split("\\.", 2)[0];
    }
}
