package io.mpit.job.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mpit.job.launch.JavaArguments.Form;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArgumentsTest {
    private static final String BYTE_ORDER_MARK = Character.toString(0xfeff);

    @TempDir
    Path folder;

    @Test
    void whatFollowsTheProgramIsNotInterpreted() {
        assertThat(parse("-Xmx1g --add-opens a/b=c -cp one --class-path=two Main -cp @three -jar"))
                .isEqualTo(new JavaArguments(
                        List.of("-Xmx1g", "--add-opens=a/b=c"),
                        "two",
                        null,
                        Form.CLASS,
                        "Main",
                        List.of("-cp", "@three", "-jar")));
    }

    @Test
    void eachFormIsRecognised() {
        assertThat(parse("-jar -ea app.jar").form()).isEqualTo(Form.JAR);
        assertThat(parse("src/Main.java").form()).isEqualTo(Form.SOURCE);
        assertThat(parse("--source 25 script").form()).isEqualTo(Form.SOURCE);
        assertThat(parse("-p mods --module=app/app.Main x"))
                .isEqualTo(new JavaArguments(List.of(), null, "mods", Form.MODULE, "app/app.Main", List.of("x")));
        assertThatThrownBy(() -> parse("-cp")).hasMessage("-cp needs a value");
    }

    @Test
    void anArgumentFileMayHoldTheClassPath() throws IOException {
        String text = "# flags\r\n-Dgreeting=\"a\\tb \\\r\n   c\" # why\r\n-cp 'my lib'\\x\r\n";
        Files.writeString(folder.resolve("flags"), text);

        JavaArguments parsed = parse("@flags Main");

        assertThat(parsed.flags()).containsExactly("-Dgreeting=a\tb c");
        assertThat(parsed.classPath()).isEqualTo("my lib\\x");
        assertThat(ArgumentFile.parse(BYTE_ORDER_MARK + "-ea")).containsExactly("-ea");
    }

    @Test
    void hostsThatAreThisMachineGiveSlots() throws IOException {
        Hosts hosts = new Hosts();
        String text = BYTE_ORDER_MARK + "# ours\r\n\r\n  LOCALHOST\tslots = 3 max_slots=9 # big\r\n127.0.0.1:2\r\n";

        hosts.addFile(Files.writeString(folder.resolve("hosts"), text));
        hosts.addList("localhost, localhost:4,::1");

        assertThat(hosts.slots()).isEqualTo(11);
        assertThatThrownBy(() -> hosts.addList("localhost,elsewhere.invalid:2"))
                .hasMessageContaining("not on elsewhere.invalid");
        assertThatThrownBy(() -> hosts.addList("localhost:many")).hasMessageContaining("cannot read the slots");
    }

    @Test
    void aCpuListHasRangesAndSingles() {
        assertThat(Binding.parseCpuList("\t0-2,8,10-11\n")).containsExactly(0, 1, 2, 8, 10, 11);
    }

    private JavaArguments parse(String line) {
        return JavaArguments.parse(List.of(line.split(" ", -1)), folder);
    }
}
