package io.mpit.impl.page;

import io.mpit.MpitException;
import io.mpit.spi.Home;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.Set;

/** Where pages are kept, and who may reach them. */
public final class PageFolder {
    public static final String PAGE = ".mpit";
    public static final String SOCKET = ".sock";
    static final String UNFINISHED = ".new";

    private PageFolder() {}

    static String describe() {
        try {
            return Home.folder().toString();
        } catch (MpitException e) {
            return Home.VARIABLE;
        }
    }

    /** The folder on disk that takes the pages of failed jobs from a folder. */
    static Path archiveOf(Path folder) throws IOException {
        String place = Integer.toHexString(
                folder.toAbsolutePath().normalize().toString().hashCode());
        return Path.of("/tmp", "mpit-" + Home.user().getName() + "-ended-" + place);
    }

    /** Makes a folder if need be. One that another user owns is refused, since that user could swap our files. */
    static Path prepare(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        }
        if (!isTrusted(folder)) {
            throw new IOException("it belongs to another user");
        }
        return folder;
    }

    static boolean isTrusted(Path folder) throws IOException {
        return isTrusted(Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS)) && isTrusted(Files.getOwner(folder));
    }

    public static boolean isTrusted(UserPrincipal owner) throws IOException {
        return owner.equals(Home.user()) || owner.getName().equals("root");
    }

    public static FileAttribute<Set<PosixFilePermission>> privateFile() {
        return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));
    }

    /** The file beside a page that has another ending. */
    public static Path sibling(Path file, String ending) {
        String name = String.valueOf(file.getFileName());
        int dot = name.lastIndexOf('.');
        return file.resolveSibling((dot < 0 ? name : name.substring(0, dot)) + ending);
    }

    /** Why a file operation failed, in words. The JDK's messages often give only the path. */
    public static String reason(Exception e) {
        if (e instanceof NoSuchFileException) {
            return "no such file or folder";
        } else if (e instanceof AccessDeniedException) {
            return "permission denied";
        } else if (e instanceof FileAlreadyExistsException) {
            return "a file is in the way";
        }
        String reason = e instanceof FileSystemException failure ? failure.getReason() : e.getMessage();
        return reason == null ? e.getClass().getSimpleName() : reason;
    }
}
