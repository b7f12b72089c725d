package io.mpit.impl.remote;

import static io.mpit.ErrorCode.INVALID;
import static io.mpit.ErrorCode.INVALID_HANDLE;
import static io.mpit.ErrorCode.NOT_ACCESSIBLE;
import static io.mpit.ErrorCode.NOT_SUPPORTED;
import static io.mpit.impl.specimen.Checks.refused;
import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.impl.page.Encoder;
import io.mpit.impl.page.PageWriter;
import io.mpit.impl.source.LocalSource;
import io.mpit.impl.source.Source;
import io.mpit.impl.specimen.Subject;
import io.mpit.impl.specimen.Way;
import io.mpit.spi.Backends;
import org.junit.jupiter.api.Test;

class GatewayTest {
    private final Subject subject = Way.OPEN.subject();
    private final Source source = localSource();
    private final Gateway gateway = new Gateway(source);

    private static Source localSource() {
        return new LocalSource((PageWriter) Backends.get().store());
    }

    @Test
    void whatAToolHoldsEndsWithItsLease() {
        String ticket = gateway.enter(1000);
        int time = source.catalog().pvar("pool_time").index();
        Call.result(gateway.call(
                ticket, Call.ENABLE.request().number(1).number(time).toBytes()));
        gateway.tick(900);
        Call.result(gateway.call(ticket, Call.NANO_TIME.request().toBytes()));
        gateway.tick(900);
        assertThat(subject.isMeasured("pool_time")).isTrue();

        gateway.tick(101);
        assertThat(subject.isMeasured("pool_time")).isFalse();
        refused(
                NOT_ACCESSIBLE,
                () -> Call.result(gateway.call(ticket, Call.NANO_TIME.request().toBytes())));
    }

    @Test
    void aCallThatIsCutOffOrNewerIsRefused() {
        String ticket = gateway.enter(1000);
        refused(
                NOT_SUPPORTED,
                () -> Call.result(gateway.call(
                        ticket, new Encoder().number(Call.VERSION + 1).toBytes())));
        refused(
                INVALID,
                () -> Call.result(gateway.call(ticket, Call.WRITE.request().toBytes())));
        refused(
                INVALID_HANDLE,
                () -> Call.result(
                        gateway.call(ticket, Call.LOAD.request().number(9).toBytes())));
        gateway.leave(ticket);
    }
}
