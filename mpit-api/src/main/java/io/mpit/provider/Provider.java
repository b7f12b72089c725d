package io.mpit.provider;

/**
 * A class whose static fields are declarations. List it as a service, with a public constructor, so that its variables
 * are known before its code runs. Declaring makes no page, so publish nothing in its static initialiser.
 */
public interface Provider {
    /** Called once, on any thread, soon after this process has made its page. The place to bind polled variables. */
    default void start() {}
}
