package io.mpit.cli;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;

/** Picocli is compiled for Java 5, and an AOT cache leaves out classes that old, since they have no stack maps. */
final class StackMaps {
    private StackMaps() {}

    /** Copies the classes of a jar that is on this JVM's class path, in the format of Java 8. */
    static void add(Path jar, Path copy) throws IOException {
        ClassFile format = ClassFile.of(
                ClassFile.StackMapsOption.GENERATE_STACK_MAPS,
                ClassFile.ClassHierarchyResolverOption.of(
                        ClassHierarchyResolver.ofClassLoading(ClassLoader.getSystemClassLoader())
                                .cached()));
        ClassTransform newVersion = (builder, element) -> builder.with(
                element instanceof ClassFileVersion ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0) : element);
        ClassTransform upgrade = newVersion.andThen(ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL));
        try (JarFile in = new JarFile(jar.toFile());
                JarOutputStream out = new JarOutputStream(Files.newOutputStream(copy))) {
            for (JarEntry entry : in.stream().toList()) {
                if (!entry.getName().endsWith(".class") || entry.getName().startsWith("META-INF/")) continue;
                out.putNextEntry(new JarEntry(entry.getName()));
                out.write(format.transformClass(
                        format.parse(in.getInputStream(entry).readAllBytes()), upgrade));
            }
        }
    }
}
