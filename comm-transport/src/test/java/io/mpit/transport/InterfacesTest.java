package io.mpit.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The choice of addresses on a made-up machine. No socket is opened. */
class InterfacesTest {
    private final Interfaces machine = new Interfaces(List.of(
            local("lo", "::1", 128),
            local("lo", "127.0.0.1", 8),
            local("eth0", "2001:db8::5", 64),
            local("eth0", "192.0.2.5", 24),
            local("ib0", "2001:db8:1::5", 64),
            local("docker0", "172.17.0.1", 16)));

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "loopback | 127.0.0.1",
                "ALL | 192.0.2.5 172.17.0.1",
                "eth0 | 192.0.2.5",
                "ib0 | 2001:db8:1::5",
                "' docker0 , eth0,eth0, ' | 172.17.0.1 192.0.2.5",
                "enp3s0,eth0 | 192.0.2.5",
                "192.0.2.5 | 192.0.2.5",
                "192.0.0.0/22 | 192.0.2.5",
                "2001:db8::/64 | 2001:db8::5"
            })
    void aChoiceNamesInterfacesAddressesOrSubnets(String choice, String expected) throws IOException {
        assertThat(machine.choose(choice))
                .isEqualTo(List.of(expected.split(" ", -1)).stream()
                        .map(InetAddress::ofLiteral)
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"eth1", "192.0.0.0/23", "192.0.2.5/33", "192.0.2.5/x", ""})
    void aChoiceThatMatchesNothingListsWhatThereIs(String choice) {
        assertThatIOException().isThrownBy(() -> machine.choose(choice)).withMessageContaining("eth0 192.0.2.5");
    }

    @Test
    void aPeerIsTriedOnASharedSubnetFirstAndAtOurOwnAddressLast() {
        String offered = "172.17.0.1:1,[2001:db8:2:0:0:0:0:9]:2,192.0.2.9:3";

        assertThat(Interfaces.encode(machine.rank(Interfaces.decode(offered))))
                .isEqualTo("192.0.2.9:3,[2001:db8:2:0:0:0:0:9]:2,172.17.0.1:1");
    }

    private static Interfaces.Local local(String name, String address, int prefixBits) {
        return new Interfaces.Local(name, InetAddress.ofLiteral(address), prefixBits);
    }
}
