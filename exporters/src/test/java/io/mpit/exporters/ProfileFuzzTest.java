package io.mpit.exporters;

import io.mpit.testing.Build;
import io.mpit.testing.Fuzzing;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfileFuzzTest {
    @Test
    void aProfileIsEitherRefusedOrReported(@TempDir Path folder) throws IOException {
        Path fixture = Build.root().resolve("sampler/src/test/resources/profile-format-1/rank-0.profile");
        ByteArrayOutputStream sample = new ByteArrayOutputStream();
        try (InputStream file = Files.newInputStream(fixture)) {
            sample.write(file.readNBytes(ProfileFuzzTarget.HEADER_BYTES));
            new GZIPInputStream(file).transferTo(sample);
        }
        Fuzzing.run(ProfileFuzzTarget.class, folder, List.of(sample.toByteArray()));
    }
}
