package io.mpit.job.pmi;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mpit.testing.Fuzzing;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PmiFuzzTest {
    @Test
    void noInputBreaksTheServer(@TempDir Path folder) throws IOException {
        String session = """
                cmd=initack pmiid=0
                cmd=init pmi_version=1 pmi_subversion=1
                cmd=get_maxes
                cmd=get_my_kvsname
                cmd=put kvsname=job key=a value=b
                cmd=barrier_in
                cmd=switch
                cmd=initack pmiid=1
                cmd=barrier_in
                cmd=get kvsname=job key=a
                cmd=mpit_lost rank=0
                cmd=mpit_leaving
                cmd=abort exitcode=3
                cmd=exit
                cmd=switch
                cmd=finalize
                """;
        Fuzzing.run(PmiFuzzTarget.class, folder, List.of(session.getBytes(US_ASCII)));
    }

    @Test
    void aReplyIsReadByItsKeysHoweverItIsCut() throws PmiException {
        PmiDecoder decoder = new PmiDecoder();

        assertThat(decoder.next(ByteBuffer.wrap("value=a=b  msg=all is well cm".getBytes(US_ASCII))))
                .isNull();
        PmiMessage reply = decoder.next(ByteBuffer.wrap("d=get_result\n".getBytes(US_ASCII)));

        assertThat(reply.command()).isEqualTo("get_result");
        assertThat(reply.text("value")).isEqualTo("a=b");
        assertThat(reply.succeeded()).isTrue();
    }

    @Test
    void aLineWithoutEndIsRefusedAtTheLimit() {
        assertThatThrownBy(() -> new PmiDecoder().next(ByteBuffer.allocate(PmiDecoder.MAX_LINE_BYTES + 1)))
                .hasMessage("a PMI line is longer than 4096 bytes");
    }
}
