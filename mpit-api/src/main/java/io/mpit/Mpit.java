package io.mpit;

import io.mpit.spi.Backends;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/**
 * The variables and events of one process. Every method may be called from any thread, and fails with
 * {@link MpitException}.
 */
public interface Mpit extends AutoCloseable {
    /** Opens this process. Calls nest: sessions and handles are freed when the last {@code Mpit} is closed. */
    static Mpit open() {
        return Backends.get().open();
    }

    /** Opens another process of this user on this machine, whether it is running, stopped or dead. */
    static Mpit attach(long pid) {
        return Backends.get().attach(pid);
    }

    /** Opens the process that wrote a page, or a copy of a page. */
    static Mpit attach(Path page) {
        return Backends.get().attach(page);
    }

    /** Opens any process through its JMX server. */
    static Mpit connect(JMXServiceURL url) {
        return connect(url, Map.of());
    }

    /** Opens a process through a JMX server that asks for a password. The user needs {@code readwrite} access. */
    static Mpit connect(JMXServiceURL url, String user, String password) {
        return connect(url, Map.of(JMXConnector.CREDENTIALS, new String[] {user, password}));
    }

    /** Opens a process through JMX, with an environment for {@link JMXConnectorFactory}. */
    static Mpit connect(JMXServiceURL url, Map<String, ?> environment) {
        return Backends.get().connect(url, environment);
    }

    /** What the providers on the class path declare. It needs no job and makes no page. */
    static Catalog declarations() {
        return Backends.get().declarations();
    }

    /** Names a phase of the program on this thread, until the result is closed. Regions nest. */
    static Region region(String name) {
        return Region.enter(name);
    }

    /** Everything that the process has declared so far. */
    Catalog catalog();

    default List<Pvar> pvars() {
        return catalog().pvars();
    }

    default Pvar pvar(String name) {
        return catalog().pvar(name);
    }

    default Pvar pvar(String name, PvarClass pvarClass) {
        return catalog().pvar(name, pvarClass);
    }

    default List<Cvar> cvars() {
        return catalog().cvars();
    }

    default Cvar cvar(String name) {
        return catalog().cvar(name);
    }

    default List<EventType> events() {
        return catalog().events();
    }

    default EventType event(String name) {
        return catalog().event(name);
    }

    default List<Table> tables() {
        return catalog().tables();
    }

    default Table table(String name) {
        return catalog().table(name);
    }

    default List<Category> categories() {
        return catalog().categories();
    }

    default Category category(String name) {
        return catalog().category(name);
    }

    /** Who the process is. Its job and rank may become known only at {@code Init}. */
    ProcessInfo process();

    /** The state of its page now. Empty for a process reached through JMX, or one that keeps its values in memory. */
    Optional<PageInfo> page();

    /** Whether the process is running now. */
    default Liveness liveness() {
        return page().map(PageInfo::liveness).orElse(Liveness.LIVE);
    }

    /** The live objects of a kind, oldest first. */
    List<MpitObject> objects(Binding binding);

    /** False once the provider has withdrawn the variable. It keeps its index and its description. */
    boolean isActive(Variable variable);

    /** Totals since the process began, for every active pvar and live object. */
    Snapshot snapshot();

    /** A session, whose handles measure intervals without affecting any other. */
    Session newSession();

    /**
     * A handle on a cvar for the whole process. If the cvar is bound to a kind of object, a write reaches all live and
     * future objects, and a read gives the value of the only live object, or else the value that new ones get.
     */
    CvarHandle handle(Cvar cvar);

    /** A handle on one live object's value of a cvar. */
    CvarHandle handle(Cvar cvar, Bindable object);

    /**
     * A consistent copy of a table of the process, or of the only live object of its kind. Empty if the writer stopped
     * or died in the middle of writing it.
     */
    Optional<Rows> read(Table table);

    /** A consistent copy of one live object's table; see {@link #read(Table)}. */
    Optional<Rows> read(Table table, Bindable object);

    /** The clocks that stamp events. */
    List<EventSource> sources();

    /** The present tick of a source, on the clock of the process. */
    long timestamp(EventSource source);

    /** A registration for all events of a type. It gets none until it has a callback. */
    EventRegistration register(EventType type);

    /** A registration for the events of one live object. */
    EventRegistration register(EventType type, Bindable object);

    /** Registers a thread-safe callback for all events of a type. */
    default EventRegistration subscribe(EventType type, EventCallback callback) {
        EventRegistration registration = register(type);
        registration.onEvent(CallbackSafety.THREAD_SAFE, callback);
        return registration;
    }

    /** Collects events of several types in one ring that holds {@code capacity}, each thread's in order. */
    EventRing ring(Collection<EventType> types, int capacity, EventRing.WhenFull whenFull);

    /** The name behind the {@code region} field of a region event. */
    String regionName(long region);

    @Override
    void close();
}
