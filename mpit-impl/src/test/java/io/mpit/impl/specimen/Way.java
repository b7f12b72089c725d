package io.mpit.impl.specimen;

import io.mpit.Mpit;

/** The three ways in. The last two lead to another JVM. */
public enum Way {
    OPEN,
    ATTACH,
    CONNECT;

    public Subject subject() {
        return this == OPEN ? Specimen.HERE : SpecimenProcess.shared().subject;
    }

    public Mpit open() {
        long pid = subject().pid();
        return switch (this) {
            case OPEN -> Mpit.open();
            case ATTACH -> Mpit.attach(pid);
            case CONNECT -> Mpit.connect(SpecimenProcess.shared().url);
        };
    }
}
