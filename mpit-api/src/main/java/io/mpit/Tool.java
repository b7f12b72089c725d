package io.mpit;

/**
 * Watches a program without changing it: name the class with {@code --tool}, or in the cvar {@code tools}. It needs a
 * public constructor without arguments. A tool that throws is reported, and the program goes on.
 */
public interface Tool {
    /** {@code Init} has begun. Variables are listed, but no communicator exists and gathering is not possible. */
    default void onStart(ToolContext context) throws Exception {}

    /** {@code Init} is about to return. */
    default void onInit(ToolContext context) throws Exception {}

    /** {@code Finalize} has been called. Communicators still exist but carry no more messages; use the context to gather. */
    default void onFinalize(ToolContext context) throws Exception {}

    /** The process is ending without {@code Finalize}, as on SIGTERM. Save what you have; gathering is not possible. */
    default void onExit(ToolContext context) throws Exception {}
}
