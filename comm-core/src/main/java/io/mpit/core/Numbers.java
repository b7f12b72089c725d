package io.mpit.core;

import java.util.Arrays;

/** Hands out small numbers, reusing those given back, so that they can index an array. */
final class Numbers {
    private int[] returned = new int[8];
    private int returnedCount;
    private int next;

    int take() {
        return returnedCount > 0 ? returned[--returnedCount] : next++;
    }

    void give(int number) {
        if (returnedCount == returned.length) returned = Arrays.copyOf(returned, 2 * returnedCount);
        returned[returnedCount++] = number;
    }
}
