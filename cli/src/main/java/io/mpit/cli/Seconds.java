package io.mpit.cli;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a time that is in seconds unless it says otherwise: {@code 2}, {@code 0.5}, {@code 2s} or {@code 500ms}. */
final class Seconds implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String typed) {
        Matcher time =
                Pattern.compile("([0-9]{1,9}(?:\\.[0-9]*)?|\\.[0-9]+) *(ms|s)?").matcher(typed.strip());
        if (!time.matches()) throw new TypeConversionException("'" + typed + "' is not a time such as 2, 0.5 or 500ms");
        return Duration.ofNanos(
                Math.round(Double.parseDouble(time.group(1)) * ("ms".equals(time.group(2)) ? 1e6 : 1e9)));
    }
}
