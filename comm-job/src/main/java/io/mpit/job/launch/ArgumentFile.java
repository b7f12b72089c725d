package io.mpit.job.launch;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads an {@code @file} of arguments by the rules of the {@code java} command, since it may hold the class path. */
public final class ArgumentFile {
    private static final char BYTE_ORDER_MARK = 0xfeff;

    private final String text;
    private int at;

    private ArgumentFile(String text) {
        this.text = text;
        at = !text.isEmpty() && text.charAt(0) == BYTE_ORDER_MARK ? 1 : 0;
    }

    /** Replaces each {@code @file} with the words in it. */
    public static List<String> expand(List<String> words) {
        List<String> expanded = new ArrayList<>();
        for (String word : words) {
            boolean isFile = word.startsWith("@") && !word.startsWith("@@");
            expanded.addAll(isFile ? read(Path.of(word.substring(1))) : List.of(word));
        }
        return expanded;
    }

    static List<String> read(Path file) {
        try {
            return parse(new String(Files.readAllBytes(file), Charset.forName(System.getProperty("native.encoding"))));
        } catch (IOException e) {
            throw new BadLaunchException("cannot read the argument file " + file, e);
        }
    }

    static List<String> parse(String text) {
        return new ArgumentFile(text).words();
    }

    private List<String> words() {
        List<String> words = new ArrayList<>();
        while (at < text.length()) {
            if (isSpace(text.charAt(at))) {
                at++;
            } else if (text.charAt(at) == '#') {
                while (at < text.length() && !isLineEnd(text.charAt(at))) at++;
            } else {
                words.add(word());
            }
        }
        return words;
    }

    private String word() {
        StringBuilder word = new StringBuilder();
        while (at < text.length() && !isSpace(text.charAt(at)) && text.charAt(at) != '#') {
            char c = text.charAt(at++);
            if (c == '"' || c == '\'') {
                quoted(c, word);
            } else {
                word.append(c);
            }
        }
        return word.toString();
    }

    /** The end of a line closes an open quote. */
    private void quoted(char quote, StringBuilder word) {
        while (at < text.length() && !isLineEnd(text.charAt(at))) {
            char c = text.charAt(at++);
            if (c == quote) return;
            if (c == '\\' && at < text.length()) {
                escaped(text.charAt(at++), word);
            } else {
                word.append(c);
            }
        }
    }

    private void escaped(char c, StringBuilder word) {
        if (isLineEnd(c)) {
            while (at < text.length() && isSpace(text.charAt(at))) at++;
            return;
        }
        int control = "nrtf".indexOf(c);
        word.append(control < 0 ? c : "\n\r\t\f".charAt(control));
    }

    private static boolean isSpace(char c) {
        return c == ' ' || c == '\t' || c == '\f' || isLineEnd(c);
    }

    private static boolean isLineEnd(char c) {
        return c == '\n' || c == '\r';
    }
}
