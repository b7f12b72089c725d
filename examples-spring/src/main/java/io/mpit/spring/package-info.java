/** A Spring Boot application that is a rank, and shows its variables through the actuator. */
@NullMarked
package io.mpit.spring;

import org.jspecify.annotations.NullMarked;
