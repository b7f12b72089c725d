package io.mpit.sampler.profile;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/**
 * The stored form of a {@link Profile}.
 *
 * <pre>
 * "MPITPROF"  version (4 bytes)  gzip(body)
 * </pre>
 *
 * {@link ProfileEncoder} lays out the body. Gzip's checksum and length catch a damaged or cut-off file.
 */
final class ProfileFormat {
    /** The version that this build reads and writes. */
    public static final int VERSION = 1;

    /** The most ranks that a job's profile may have. */
    public static final int MAX_RANKS = 1 << 20;

    /** Far above what the sampler's bounded tables give; it stops a small file from unpacking into a huge one. */
    static final int MAX_BODY_BYTES = 64 << 20;

    private static final byte[] MAGIC = "MPITPROF".getBytes(StandardCharsets.US_ASCII);

    private ProfileFormat() {}

    /** Writes a profile and closes the stream. */
    public static void write(Profile profile, OutputStream out) throws IOException {
        try (DataOutputStream header = new DataOutputStream(out)) {
            header.write(MAGIC);
            header.writeInt(VERSION);
            try (var body = new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(out, 8192)))) {
                new ProfileEncoder(body).profile(profile);
            }
        }
    }

    /**
     * Reads a profile, trusting nothing in it.
     *
     * @throws IOException with a message that says what is wrong with the bytes
     */
    public static Profile read(InputStream in) throws IOException {
        byte[] header = in.readNBytes(MAGIC.length + Integer.BYTES);
        if (header.length < MAGIC.length + Integer.BYTES
                || !Arrays.equals(header, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
            throw new IOException("not a profile");
        }
        int version = ByteBuffer.wrap(header).getInt(MAGIC.length);
        if (version != VERSION) {
            throw new IOException("profile format " + version + ", but this mpit reads format " + VERSION);
        }
        byte[] body;
        try (InputStream unpacked = new GZIPInputStream(in, 8192)) {
            body = unpacked.readNBytes(MAX_BODY_BYTES + 1);
        } catch (EOFException e) {
            throw new IOException("the profile is cut off", e);
        } catch (ZipException e) {
            throw new IOException("the profile is damaged: " + e.getMessage(), e);
        }
        if (body.length > MAX_BODY_BYTES) throw new IOException("the profile unpacks to more than 64 MiB");
        return ProfileDecoder.decode(body);
    }
}
