package io.mpit.spi;

import org.jspecify.annotations.Nullable;

/** The declaration of a category, or with a parent, of its place inside another. */
public record Heading(
        String name, String description, @Nullable String parent) {}
