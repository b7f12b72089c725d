/** Shows the variables as MBeans, in open types only, so that a JMX client needs no jar of ours. */
@NullMarked
package io.mpit.impl.jmx;

import org.jspecify.annotations.NullMarked;
