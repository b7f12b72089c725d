package io.mpit.examples.provider;

import java.io.IOException;
import java.util.concurrent.Semaphore;

/** Runs 30 quick tasks in one pool and 5 slow ones in another. The slow ones last until a line is typed. */
public final class TwoPools {
    private TwoPools() {}

    public static void main(String[] arguments) throws IOException {
        Semaphore typed = new Semaphore(0);
        try (ObservedPool quick = new ObservedPool("quick");
                ObservedPool slow = new ObservedPool("slow")) {
            for (int i = 0; i < 30; i++) quick.execute(Thread::yield);
            for (int i = 0; i < 5; i++) slow.execute(typed::acquireUninterruptibly);
            System.out.println("pid " + ProcessHandle.current().pid() + "; press Enter to end");
            int _ = System.in.read();
            typed.release(5);
        }
    }
}
