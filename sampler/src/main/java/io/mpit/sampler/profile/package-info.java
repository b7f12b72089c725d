/**
 * Profiles: the sampler that makes one for a process ({@link io.mpit.sampler.profile.Profiler}), what one holds
 * ({@link io.mpit.sampler.profile.Profile}), and how a job's are stored ({@link
 * io.mpit.sampler.profile.ProfileFolder}).
 */
@NullMarked
package io.mpit.sampler.profile;

import org.jspecify.annotations.NullMarked;
