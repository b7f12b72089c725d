package io.mpit.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** How a program ended, and what it wrote. */
public record Result(String command, int status, String out, String err) {
    /** Asserts that the status is 0, showing all output if it is not. */
    public Result succeeded() {
        return exitedWith(0);
    }

    /** Asserts the status, showing all output if it differs. */
    public Result exitedWith(int expected) {
        assertThat(status).as("%s", this).isEqualTo(expected);
        return this;
    }

    /** Asserts the status, no results, and one line on standard error; returns that line. */
    public String errorLine(int expectedStatus) {
        exitedWith(expectedStatus);
        assertThat(out).as("%s", this).isEmpty();
        assertThat(errLines()).as("%s", this).hasSize(1);
        return err.strip();
    }

    public List<String> lines() {
        return out.lines().toList();
    }

    public List<String> errLines() {
        return err.lines().toList();
    }

    @Override
    public String toString() {
        return command + "\n--- status " + status + ", standard output:\n" + out + "--- standard error:\n" + err;
    }
}
