package io.mpit;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;

/** A text is refused in one line, or gives a plain form that stands for itself. */
public final class CvarTextFuzzTarget {
    private CvarTextFuzzTarget() {}

    public static void fuzzerTestOneInput(byte[] bytes) {
        String text = new String(bytes, StandardCharsets.UTF_8);
        for (Cvar cvar : CvarTextTest.CVARS.values()) {
            String plain;
            try {
                plain = cvar.parse(text);
            } catch (MpitException e) {
                assertThat(e.getMessage().lines()).hasSize(1);
                continue;
            }
            assertThat(cvar.parse(plain)).isEqualTo(plain);
        }
    }
}
