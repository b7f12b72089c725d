package io.mpit.job.pmi;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;

/** One line of PMI-1: {@code cmd=NAME key=value ...}. Launchers differ in the order of the keys. */
public final class PmiMessage {
    private final Map<String, String> fields = new LinkedHashMap<>();

    private PmiMessage() {}

    public static PmiMessage of(String command) {
        return new PmiMessage().with("cmd", command);
    }

    /** Words without an equals sign are skipped: some launchers put spaces in their error texts. */
    static PmiMessage parse(String line) throws PmiException {
        PmiMessage message = new PmiMessage();
        for (String word : line.split(" ", -1)) {
            int equals = word.indexOf('=');
            if (equals > 0) message.fields.putIfAbsent(word.substring(0, equals), word.substring(equals + 1));
        }
        if (!message.fields.containsKey("cmd")) throw new PmiException("a PMI line has no command");
        return message;
    }

    /** Adds a field. A value cannot hold spaces, so those of a phrase travel as underscores. */
    public PmiMessage with(String key, String value) {
        fields.put(key, value.replace(' ', '_'));
        return this;
    }

    public PmiMessage with(String key, int value) {
        return with(key, Integer.toString(value));
    }

    public String command() {
        return fields.getOrDefault("cmd", "");
    }

    public boolean is(String command) {
        return command().equals(command);
    }

    /** Some launchers leave out {@code rc} when all is well. */
    public boolean succeeded() {
        return fields.getOrDefault("rc", "0").equals("0");
    }

    /** The words in the field {@code msg}. */
    public String phrase() {
        return fields.getOrDefault("msg", "no reason given").replace('_', ' ');
    }

    public String text(String key) throws PmiException {
        String value = fields.get(key);
        if (value == null) throw new PmiException("a PMI line has no " + key);
        return value;
    }

    public int number(String key) throws PmiException {
        try {
            return Integer.parseInt(text(key));
        } catch (NumberFormatException e) {
            throw new PmiException("the " + key + " in a PMI line is not a number");
        }
    }

    /** The line with its end. */
    public ByteBuffer toBytes() {
        return ByteBuffer.wrap(toString().concat("\n").getBytes(StandardCharsets.ISO_8859_1));
    }

    @Override
    public String toString() {
        StringBuilder line = new StringBuilder();
        for (Map.Entry<String, String> field : fields.entrySet()) {
            if (!line.isEmpty()) line.append(' ');
            line.append(field.getKey()).append('=').append(field.getValue());
        }
        return line.toString();
    }
}
