package io.mpit.impl.specimen;

/** What a test can make the {@link Specimen} do, in this JVM or through JMX in another. Object 0 is the process. */
public interface Subject {
    long pid();

    /** Publishes a pool, and returns its id. */
    long publish(String name);

    void rename(long pool, String name);

    void retire(long pool);

    /** Retires all pools, and puts the settings back. */
    void reset();

    /** Adds to a sum or a level, or records a value in a histogram. */
    void add(long pool, String pvar, long amount);

    void set(long pool, String pvar, double value);

    /** Gives an array its length and its elements. */
    void fill(long pool, String pvar, long[] elements);

    /** Rewrites the table of jobs with one row for each number, or stops halfway. */
    void writeJobs(long pool, long[] numbers, boolean finish);

    boolean isMeasured(String pvar);

    /** The value of a cvar, as its owner sees it. */
    String setting(long pool, String cvar);

    /** While it is busy, {@code pool_mode} cannot be set. */
    void setBusy(boolean busy);

    /** Declares a counter and a cvar of this name, in the category {@code late}. */
    void declare(String name);

    void withdraw(String name);

    void freeze(String cvar);

    /** Raises {@code pool_task} for each number from {@code first} on. */
    void emit(long pool, long first, int count);

    void enterAndLeave(String outerRegion, String innerRegion);

    /** Has a thread add 1 to {@code pool_tasks} as fast as it can. */
    void startAdding(long pool);

    /** Returns how much that thread added. */
    long stopAdding();
}
