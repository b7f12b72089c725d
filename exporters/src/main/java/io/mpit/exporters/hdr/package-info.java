/** A profile's histograms as an HdrHistogram interval log. */
@NullMarked
package io.mpit.exporters.hdr;

import org.jspecify.annotations.NullMarked;
