package io.mpit.cli;

import io.mpit.MpitException;
import io.mpit.analysis.text.Words;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * Turns what a command throws into one line and an exit status. A wrong call, with status 2, is an {@link
 * IllegalArgumentException}, or an {@link MpitException} for a bad name or value. Anything else is a failure, with
 * status 1; only an exception that shows a fault in mpit itself has its stack printed.
 */
final class Failures {
    private Failures() {}

    static int wrongCall(ParameterException mistake, String[] arguments) {
        CommandLine line = mistake.getCommandLine();
        String help = "; see '" + line.getCommandSpec().qualifiedName() + " --help'";
        String message = mistake.getMessage() + help;
        if (mistake instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String kind = line.getSubcommands().isEmpty() ? "unexpected argument '" : "unknown command '";
            List<String> near = unmatched.getSuggestions();
            message = (unmatched.isUnknownOption() ? "unknown option '" : kind)
                    + unmatched.getUnmatched().getFirst() + "'"
                    + (near.isEmpty() ? help : "; did you mean " + near.getFirst() + "?");
        }
        say(line, message);
        return ExitCode.USAGE;
    }

    static int failure(Exception thrown, CommandLine line, ParseResult parsed) {
        Throwable cause = thrown instanceof UncheckedIOException unchecked
                ? Objects.requireNonNull(unchecked.getCause())
                : thrown;
        if (isOurFault(cause)) {
            say(line, "internal error");
            thrown.printStackTrace(line.getErr());
            return ExitCode.SOFTWARE;
        }
        say(line, describe(cause));
        return isWrongCall(cause) ? ExitCode.USAGE : ExitCode.SOFTWARE;
    }

    /** Writes a line to standard error. The message may quote the user's text, which must not break the line. */
    static void say(CommandLine line, String message) {
        line.getOut().flush();
        line.getErr().println("mpit: " + Words.printable(message.strip().replaceAll("\\s*\\R\\s*", " ")));
    }

    private static boolean isOurFault(Throwable cause) {
        return cause.getMessage() == null
                || cause instanceof NullPointerException
                || cause instanceof ClassCastException
                || cause instanceof IndexOutOfBoundsException;
    }

    private static boolean isWrongCall(Throwable cause) {
        if (!(cause instanceof MpitException refusal)) return cause instanceof IllegalArgumentException;
        return switch (refusal.code()) {
            case INVALID, INVALID_NAME, INVALID_INDEX -> true;
            default -> false;
        };
    }

    /** These exceptions' own messages are only the path. */
    static String describe(Throwable cause) {
        String message = String.valueOf(cause.getMessage());
        if (!(cause instanceof FileSystemException failure) || failure.getReason() != null) return message;
        return switch (failure) {
            case NoSuchFileException _ -> message + ": no such file or folder";
            case AccessDeniedException _ -> message + ": permission denied";
            case FileAlreadyExistsException _ -> message + ": it exists already";
            case NotDirectoryException _ -> message + ": not a folder";
            case DirectoryNotEmptyException _ -> message + ": the folder is not empty";
            default -> message;
        };
    }
}
