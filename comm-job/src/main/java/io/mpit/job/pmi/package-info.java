/**
 * PMI-1, the line protocol between a rank and its launcher: its messages, and the server behind {@code mpit run}.
 *
 * <p>Three messages are our own, and pass only between our ranks and our server. A rank sends {@code mpit_leaving}
 * when its JVM begins to exit inside the job, and {@code mpit_lost} when it needed a rank that is gone; the server
 * sends {@code mpit_ended} for each rank that ends. None has a reply.
 */
@NullMarked
package io.mpit.job.pmi;

import org.jspecify.annotations.NullMarked;
