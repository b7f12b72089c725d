package mpi;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.testing.Build;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds all that programs can see of the package against a listing of Open MPI's bindings, in both directions. */
class SurfaceTest {
    @Test
    void isOpenMpisWithAFewAdditions() throws Exception {
        Path listing =
                Path.of(SurfaceTest.class.getResource("open-mpi-surface.txt").toURI());
        List<String> expected = new ArrayList<>(Files.readAllLines(listing));

        // Calls that return a request take arrays too.
        expected.addAll(expected.stream()
                .filter(line -> line.matches(".* (Request|Prequest) .*\\(Buffer.*"))
                .map(line -> line.replace("Buffer", "Object"))
                .toList());
        // Tools bind handles to communicators.
        assertThat(expected.remove("Comm: class implements Cloneable, Freeable"))
                .isTrue();
        expected.add("Comm: class implements Bindable, Cloneable, Freeable");
        expected.add("Comm: public MpitObject mpitObject()");
        expected.add("Count: public int hashCode()");

        assertThat(surface()).containsExactlyInAnyOrderElementsOf(expected);
    }

    private static List<String> surface() throws IOException, ReflectiveOperationException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.list(Build.classPathOf(MPI.class).resolve("mpi"))) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".class")).toList()) {
                Class<?> type =
                        Class.forName("mpi." + file.getFileName().toString().replace(".class", ""));
                if (!Modifier.isPublic(type.getModifiers())) continue;
                String owner = type.getCanonicalName().substring("mpi.".length()) + ": ";
                lines.add(owner + describe(type));
                for (Field field : visible(type.getDeclaredFields())) lines.add(owner + describe(field));
                for (Executable each : visible(type.getDeclaredConstructors())) lines.add(owner + describe(each));
                for (Executable each : visible(type.getDeclaredMethods())) lines.add(owner + describe(each));
            }
        }
        return lines;
    }

    private static <M extends Member> List<M> visible(M[] members) {
        return Arrays.stream(members)
                .filter(member -> (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
                // The compiler repeats in Comm what it inherits from classes that programs cannot see.
                .filter(member -> !member.isSynthetic() || isRepeatedInComm(member))
                .toList();
    }

    private static boolean isRepeatedInComm(Member member) {
        return member.getDeclaringClass() == Comm.class && !member.getName().equals("clone");
    }

    private static String describe(Class<?> type) {
        if (type.isInterface()) return "interface";
        String modifiers =
                Modifier.toString(type.getModifiers() & (Modifier.FINAL | Modifier.ABSTRACT | Modifier.STATIC));
        Class<?> above = type.getSuperclass();
        while (!Modifier.isPublic(above.getModifiers())) above = above.getSuperclass();
        String parent = above == Object.class ? "" : " extends " + above.getSimpleName();
        String interfaces = Arrays.stream(type.getInterfaces())
                .map(Class::getSimpleName)
                .sorted()
                .collect(joining(", "));
        return (modifiers + " class" + parent + (interfaces.isEmpty() ? "" : " implements " + interfaces)).strip();
    }

    private static String describe(Field field) throws IllegalAccessException {
        return Modifier.toString(field.getModifiers()) + " " + field.getType().getSimpleName() + " " + field.getName()
                + (field.getType() == int.class ? " = " + field.getInt(null) : "");
    }

    private static String describe(Executable executable) {
        String name = executable instanceof Method method
                ? method.getReturnType().getSimpleName() + " " + method.getName()
                : executable.getDeclaringClass().getSimpleName();
        int modifiers =
                executable.getModifiers() & Modifier.methodModifiers() & ~(Modifier.FINAL | Modifier.SYNCHRONIZED);
        Class<?>[] parameters = executable.getParameterTypes();
        // The only constructors of inner classes take just the outer object, which the source does not show.
        if (!(executable instanceof Method) && executable.getDeclaringClass().isMemberClass()) {
            parameters = new Class<?>[0];
        }
        String thrown = names(executable.getExceptionTypes());
        return Modifier.toString(modifiers) + " " + name + "(" + names(parameters) + ")"
                + (thrown.isEmpty() ? "" : " throws " + thrown);
    }

    private static String names(Class<?>[] types) {
        return Arrays.stream(types).map(Class::getSimpleName).collect(joining(", "));
    }
}
