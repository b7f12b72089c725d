package io.mpit.system.launch;

import io.mpit.job.Job;
import java.io.IOException;
import java.util.zip.CRC32;

/** Uses its standard streams in the awkward way that the argument names. */
public final class Streams {
    static final int LINES = 200;

    private Streams() {}

    static String line(int rank, int number) {
        return rank + ":" + number + ":" + "x".repeat(number * number * 3);
    }

    public static void main(String[] arguments) throws IOException {
        try (Job job = Job.join()) {
            switch (arguments[0]) {
                case "halves" -> {
                    System.out.print("AB");
                    System.out.flush();
                    job.fence();
                    System.out.println("CD");
                    System.err.print("unfinished");
                }
                case "flood" -> {
                    job.fence();
                    for (int i = 0; i < LINES; i++) (i % 2 == 0 ? System.out : System.err).println(line(job.rank(), i));
                }
                case "endless" -> {
                    while (true) System.out.println("more");
                }
                case "input" -> {
                    job.fence();
                    CRC32 sum = new CRC32();
                    long count = 0;
                    for (int b = System.in.read(); b >= 0; b = System.in.read(), count++) sum.update(b);
                    System.out.println(job.rank() + " read " + count + " " + sum.getValue());
                }
                default -> throw new IllegalArgumentException(arguments[0]);
            }
        }
    }
}
