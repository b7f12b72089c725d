package io.mpit.impl.conformance;

import io.mpit.CvarHandle;
import io.mpit.Mpit;
import io.mpit.MpitObject;
import io.mpit.PvarHandle;
import io.mpit.Session;
import io.mpit.impl.specimen.Checks;
import io.mpit.impl.specimen.Subject;
import io.mpit.impl.specimen.Way;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The rules of MPI_T hold for each way in. {@code spec-notes/rules.md} says which test holds which. */
@ParameterizedClass
@EnumSource(Way.class)
abstract class Conformance {
    @Parameter
    Way way;

    Subject subject;
    Mpit mpit;
    Session session;
    long pool;

    @BeforeEach
    void open() {
        subject = way.subject();
        pool = subject.publish("first");
        mpit = way.open();
        session = mpit.newSession();
    }

    @AfterEach
    void close() {
        mpit.close();
        subject.reset();
    }

    MpitObject object(long id) {
        return Checks.pool(mpit, id);
    }

    /** A handle on the first pool. */
    PvarHandle handle(String pvar) {
        return session.handle(mpit.pvar(pvar), object(pool));
    }

    PvarHandle started(String pvar) {
        PvarHandle handle = handle(pvar);
        handle.start();
        return handle;
    }

    CvarHandle setting(String cvar) {
        return mpit.handle(mpit.cvar(cvar));
    }

    /** Declares a counter and a cvar that no other test has. */
    String declareLate() {
        String name = "late_" + mpit.pvars().size();
        subject.declare(name);
        return name;
    }
}
