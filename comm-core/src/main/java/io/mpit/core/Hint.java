package io.mpit.core;

import io.mpit.provider.Setting;

/** A promise that a program makes about its use of a communicator. Breaking one is an error. */
public enum Hint {
    /** Messages need not match in the order sent. They still do, since that costs nothing here. */
    ALLOW_OVERTAKING(CoreSettings.ALLOW_OVERTAKING),
    NO_ANY_TAG(CoreSettings.NO_ANY_TAG),
    NO_ANY_SOURCE(CoreSettings.NO_ANY_SOURCE),
    /** Every message fills its receive. */
    EXACT_LENGTH(CoreSettings.EXACT_LENGTH);

    @SuppressWarnings("ImmutableEnumChecker") // The declaration, through which each communicator's value is found.
    final Setting<Boolean> setting;

    Hint(Setting<Boolean> setting) {
        this.setting = setting;
    }

    /** The standard's info key, which is also the cvar's name. */
    public String key() {
        return setting.cvar().name();
    }
}
