package io.mpit.impl.jmx;

import static io.mpit.impl.specimen.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mpit.Mpit;
import io.mpit.impl.specimen.SpecimenProcess;
import io.mpit.impl.specimen.Subject;
import io.mpit.impl.specimen.Way;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.management.Attribute;
import javax.management.AttributeChangeNotification;
import javax.management.AttributeNotFoundException;
import javax.management.InvalidAttributeValueException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanServerConnection;
import javax.management.Notification;
import javax.management.NotificationListener;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What a JMX client in another JVM sees, using nothing of ours. */
class BeansTest {
    private static final String PERFORMANCE = "io.mpit:type=Performance,name=pools";
    private static final String CONTROL = "io.mpit:type=Control,name=pools";

    private final MBeanServerConnection beans = SpecimenProcess.shared().beans;
    private final Subject subject = SpecimenProcess.shared().subject;

    @AfterEach
    void reset() {
        subject.reset();
    }

    private ObjectName await(String pattern) throws Exception {
        ObjectName wanted = new ObjectName(pattern);
        eventually(() -> assertThat(beans.queryNames(wanted, null)).hasSize(1));
        return beans.queryNames(wanted, null).iterator().next();
    }

    private ObjectName beanOf(long pool) throws Exception {
        return await("io.mpit:type=Pool,id=" + pool + ",*");
    }

    @Test
    void everyAttributeIsDescribedAndOfTheJdksOwnTypes() throws Exception {
        long id = subject.publish("pool");
        subject.fill(id, "pool_workers", new long[2]);
        ObjectName pool = beanOf(id);
        for (ObjectName name :
                List.of(pool, await(PERFORMANCE), await(CONTROL), await("io.mpit:type=Performance,name=jvm"))) {
            MBeanInfo info = beans.getMBeanInfo(name);
            assertThat(info.getDescription()).isNotBlank();
            for (MBeanAttributeInfo attribute : info.getAttributes()) {
                Object value = beans.getAttribute(name, attribute.getName());
                assertThat(value).as("%s of %s", attribute.getName(), name).isNotNull();
                String type = value.getClass().getName();
                assertThat(attribute.getType())
                        .isIn(type, type.replace("java.lang.", "").toLowerCase(Locale.ROOT));
                assertThat(value.getClass().getClassLoader()).isNull();
            }
        }
        MBeanAttributeInfo bytes = Stream.of(beans.getMBeanInfo(pool).getAttributes())
                .filter(attribute -> attribute.getName().equals("pool_bytes"))
                .findAny()
                .orElseThrow();
        assertThat(bytes.getDescription()).isEqualTo("About pool_bytes. Unit: bytes.");
        assertThat(bytes.getDescriptor().getFields()).containsExactly("metricType=counter", "units=bytes");
        assertThat(bytes.isWritable()).isFalse();
    }

    @Test
    void figuresAreWholeNumbersThatPlot() throws Exception {
        long before = (Long) beans.getAttribute(await(PERFORMANCE), "pool_tasks");
        long first = subject.publish("first");
        subject.add(first, "pool_tasks", 3L << 31);
        subject.add(subject.publish("second"), "pool_tasks", 1);
        subject.add(first, "pool_latency", 1000);
        subject.set(first, "pool_share", 0.25);
        subject.set(first, "pool_state", 7);

        String[] names = {
            "pool_tasks", "pool_latency", "pool_latency_p99", "pool_share_millionths", "pool_state", "colour", "none"
        };
        assertThat(beans.getAttributes(beanOf(first), names).asList())
                .extracting(Attribute::getValue)
                .containsExactly(3L << 31, 1L, 1024L, 250_000L, "running", "red");
        assertThat(beans.getAttribute(await(PERFORMANCE), "pool_tasks")).isEqualTo(before + (3L << 31) + 1);
    }

    @Test
    void cvarsAreWrittenOrRefusedReadably() throws Exception {
        long pool = subject.publish("pool");
        ObjectName control = await(CONTROL);
        beans.setAttribute(beanOf(pool), new Attribute("pool_limit", 4096L));
        assertThat(subject.setting(pool, "pool_limit")).isEqualTo("4096");
        beans.setAttribute(control, new Attribute("pool_limit", "64k"));
        assertThat(beans.getAttribute(beanOf(pool), "pool_limit")).isEqualTo(65_536L);
        beans.setAttribute(control, new Attribute("pool_load", 1e-4));
        assertThat(beans.getAttribute(control, "pool_load")).isEqualTo(1e-4);

        assertThatThrownBy(() -> beans.setAttribute(control, new Attribute("pool_mode", "slow")))
                .isInstanceOf(InvalidAttributeValueException.class)
                .hasMessage("pool_mode must be one of idle, fast, very_safe, not 'slow' (INVALID)")
                .hasNoCause();
        assertThatThrownBy(() -> beans.setAttribute(await(PERFORMANCE), new Attribute("pool_tasks", 0L)))
                .isInstanceOf(AttributeNotFoundException.class);
    }

    @Test
    void aChangeIsAnnouncedWhoeverMadeIt() throws Exception {
        ObjectName control = await(CONTROL);
        List<Notification> heard = new CopyOnWriteArrayList<>();
        NotificationListener listener = (notification, _) -> heard.add(notification);
        beans.addNotificationListener(control, listener, null, null);
        try (Mpit mpit = Way.ATTACH.open()) {
            mpit.handle(mpit.cvar("pool_limit")).write(777);
        }

        eventually(() -> assertThat(heard)
                .anySatisfy(notification -> assertThat((AttributeChangeNotification) notification)
                        .extracting(
                                Notification::getSource,
                                AttributeChangeNotification::getAttributeName,
                                AttributeChangeNotification::getOldValue,
                                AttributeChangeNotification::getNewValue)
                        .containsExactly(control, "pool_limit", 1024L, 777L)));
        beans.removeNotificationListener(control, listener);
    }

    @Test
    void beansFollowObjectsWhateverTheirNames() throws Exception {
        String awkward = "a*,b=c:\"d\"\n?";
        long pool = subject.publish(awkward);
        long namesake = subject.publish(awkward);
        subject.add(pool, "pool_tasks", 5);
        assertThat(ObjectName.unquote(beanOf(pool).getKeyProperty("name"))).isEqualTo(awkward);
        assertThat(beans.getAttribute(beanOf(pool), "pool_tasks")).isEqualTo(5L);
        assertThat(beans.getAttribute(beanOf(namesake), "pool_tasks")).isEqualTo(0L);

        subject.rename(pool, "");
        subject.retire(namesake);
        eventually(() -> assertThat(beans.queryNames(new ObjectName("io.mpit:type=Pool,*"), null))
                .containsExactly(new ObjectName("io.mpit:type=Pool,name=\"\",id=" + pool)));
    }
}
