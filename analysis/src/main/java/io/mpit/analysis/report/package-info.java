/** Says why a job was slow: findings with their evidence and advice, from a profile, a trace or both. */
@NullMarked
package io.mpit.analysis.report;

import org.jspecify.annotations.NullMarked;
