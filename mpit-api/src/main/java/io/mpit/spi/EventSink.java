package io.mpit.spi;

/** Takes events on the threads that raise them. It never throws. */
public interface EventSink {
    void accept(int type, long time, long thread, long a, long b, long c, long d, long e, long f, long g);

    /** Events were lost on their way from another process. */
    default void lost(long count) {}

    /** One of seven fields, by its index. */
    static long field(int index, long a, long b, long c, long d, long e, long f, long g) {
        return switch (index) {
            case 0 -> a;
            case 1 -> b;
            case 2 -> c;
            case 3 -> d;
            case 4 -> e;
            case 5 -> f;
            default -> g;
        };
    }
}
