package io.mpit.spi;

import io.mpit.Binding;
import io.mpit.Catalog;
import io.mpit.ErrorCode;
import io.mpit.Mpit;
import io.mpit.MpitException;
import io.mpit.MpitObject;
import io.mpit.PageInfo;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.management.remote.JMXServiceURL;

/** The implementation when {@code mpit-impl} is absent: providers run, and tools see no variables. */
final class NoVariables implements Backend {
    @Override
    public Mpit open() {
        return new EmptyMpit();
    }

    @Override
    public Mpit attach(long pid) {
        throw absent();
    }

    @Override
    public Mpit attach(Path page) {
        throw absent();
    }

    @Override
    public Mpit connect(JMXServiceURL url, Map<String, ?> environment) {
        throw absent();
    }

    @Override
    public Catalog declarations() {
        return new GrowingCatalog();
    }

    @Override
    public List<PageInfo> pages(Path folder, Consumer<MpitException> unreadable) {
        throw absent();
    }

    @Override
    public PageInfo page(Path page) {
        throw absent();
    }

    @Override
    public void copy(Path page, Path target) {
        throw absent();
    }

    @Override
    public void removeJob(String jobId) {}

    @Override
    public void archiveJob(String jobId) {}

    @Override
    public Store store() {
        return new Discard();
    }

    private static MpitException absent() {
        return new MpitException(ErrorCode.NOT_SUPPORTED, "reading another process needs mpit-impl on the class path");
    }

    /** A store that keeps nothing. */
    private static final class Discard extends Memory implements Store, Block {
        @Override
        public Memory memory() {
            return this;
        }

        @Override
        public Block totals(Binding binding) {
            return this;
        }

        @Override
        public Block publish(MpitObject object, Object owner) {
            return this;
        }

        @Override
        public void identityChanged() {}

        @Override
        public void keepAtExit(boolean keep) {}

        @Override
        public int locate(int slot) {
            return NOWHERE;
        }

        @Override
        public int allocate(int slot, int words) {
            return NOWHERE;
        }

        @Override
        public void setting(CvarEntry entry, String value) {}

        @Override
        public void poll(int slot, Runnable refresh) {}

        @Override
        public void describe(MpitObject object) {}

        @Override
        public void retire() {}

        @Override
        public long get(int word) {
            return 0;
        }

        @Override
        public void set(int word, long value) {}

        @Override
        public void add(int word, long amount) {}
    }
}
