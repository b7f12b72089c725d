package io.mpit.examples.keyvalue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** What a client needs to reach the server. Whoever can read its file can use the store. */
record Invitation(String address, String secret) {
    static Invitation read(Path file) throws IOException {
        if (!Files.isRegularFile(file)) throw new IOException("there is no file " + file + "; a server writes it");
        List<String> words = List.of(Files.readString(file).strip().split("\\s+", -1));
        if (words.size() != 2) throw new IOException(file + " is not an invitation");
        return new Invitation(words.getFirst(), words.getLast());
    }

    /** The file appears whole. Like any temporary file, it is its owner's alone. */
    void write(Path file) throws IOException {
        Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), "invitation", null);
        Files.writeString(draft, address + "\n" + secret + "\n");
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
