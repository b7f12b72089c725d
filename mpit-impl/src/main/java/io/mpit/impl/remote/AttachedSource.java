package io.mpit.impl.remote;

import io.mpit.Cvar;
import io.mpit.ErrorCode;
import io.mpit.Liveness;
import io.mpit.MpitException;
import io.mpit.Pvar;
import io.mpit.impl.page.Decoder;
import io.mpit.impl.page.MappedPage;
import io.mpit.impl.page.PageReader;
import io.mpit.impl.source.Lease;
import io.mpit.impl.source.Mark;
import io.mpit.impl.source.PageSource;
import io.mpit.impl.source.Source;
import java.nio.file.Path;

/** Another process on this machine. It is read through its page, and called only for what must change it. */
public final class AttachedSource extends PageSource {
    private final Line line;

    private AttachedSource(PageReader reader, MappedPage page, Line line) {
        super(reader, page, new PageControl(reader, page, line));
        this.line = line;
    }

    /** Opens a page, and reads all of its structure once so that damage is reported now. */
    public static Source open(Path path) {
        MappedPage page = MappedPage.open(path);
        try {
            PageReader reader = new PageReader(page, path.toString());
            long pid = reader.process().pid();
            reader.catalog().bindings().forEach(reader::objects);
            return new AttachedSource(reader, page, new SocketLine(page, pid));
        } catch (MpitException e) {
            page.close();
            throw new MpitException(ErrorCode.CANNOT_INIT, String.valueOf(e.getMessage()));
        }
    }

    @Override
    public void close() {
        line.close();
        super.close();
    }

    private static final class PageControl extends RemoteControl {
        private final PageReader reader;
        private final MappedPage page;

        PageControl(PageReader reader, MappedPage page, Line line) {
            super(line);
            this.reader = reader;
            this.page = page;
        }

        @Override
        public void write(Cvar cvar, long serial, String value) {
            if (page.liveness() == Liveness.DEAD) {
                throw new MpitException(
                        ErrorCode.CVAR_SET_NEVER,
                        cvar.name() + " cannot be set: the process has ended, or the page is a copy");
            }
            super.write(cvar, serial, value);
        }

        @Override
        public Lease enable(Pvar pvar) {
            if (!(pvar.isCostly() || pvar.isSum()) || page.liveness() == Liveness.DEAD) return Lease.NONE;
            if (pvar.isCostly() || isOff()) return super.enable(pvar);
            // It is counting now, so a process that cannot answer is read all the same.
            return hold(Call.ENABLE, pvar.index());
        }

        private boolean isOff() {
            return reader.catalog()
                    .findCvar("instrument")
                    .filter(cvar -> reader.setting(cvar, 0).get().equals("off"))
                    .isPresent();
        }

        @Override
        int word(Decoder reply) {
            return page.within(super.word(reply), 1);
        }

        @Override
        long readMark(long lease, Mark.Location location) {
            return location.read(page);
        }
    }
}
