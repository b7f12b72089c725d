/** Joins a job under whichever launcher started this process: {@code mpit run}, PMI-1, PMIx or none. */
@NullMarked
package io.mpit.job;

import org.jspecify.annotations.NullMarked;
