/** Profiles and wait states as CSV, for spreadsheets and data frames. */
@NullMarked
package io.mpit.exporters.csv;

import org.jspecify.annotations.NullMarked;
