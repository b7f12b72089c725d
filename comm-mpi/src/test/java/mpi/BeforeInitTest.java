package mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mpit.Mpit;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** What needs no job. This JVM never calls {@code Init}; the jobs in {@code system-tests} cover the rest. */
class BeforeInitTest {
    @Test
    void callsThatNeedAJobThrowWithClassZero() throws MPIException {
        assertThat(List.of(MPI.isInitialized(), MPI.isFinalized())).containsOnly(false);
        for (ThrowingCallable call : List.<ThrowingCallable>of(
                MPI::wtime,
                MPI::Finalize,
                MPI::queryThread,
                MPI.COMM_WORLD::getRank,
                MPI.COMM_WORLD::barrier,
                MPI.INT::getExtent,
                MPI.GROUP_EMPTY::getSize,
                MPI.REQUEST_NULL::waitFor,
                Info::new,
                () -> MPI.COMM_WORLD.send(new int[1], 1, MPI.INT, 0, 0))) {
            assertThatThrownBy(call)
                    .isInstanceOfSatisfying(
                            MPIException.class,
                            e -> assertThat(e.getErrorClass()).isZero())
                    .hasMessageContaining("MPI.Init has not been called");
        }
        assertThat(MPI.COMM_WORLD.isNull()).isFalse();
    }

    @Test
    void versionsAreKnown() {
        assertThat(List.of(MPI.getVersion().getVersion(), MPI.getVersion().getSubVersion()))
                .containsExactly(3, 1);
        assertThat(MPI.getLibVersion()).matches("mpit \\d+\\.\\d+\\.\\d+.*");
    }

    @Test
    void newBuffersAreDirectZeroedAndInNativeOrder() {
        for (int length : new int[] {0, 3, 1 << 18}) {
            assertThat(List.<Buffer>of(
                            MPI.newByteBuffer(length),
                            MPI.newCharBuffer(length),
                            MPI.newShortBuffer(length),
                            MPI.newIntBuffer(length),
                            MPI.newLongBuffer(length),
                            MPI.newFloatBuffer(length),
                            MPI.newDoubleBuffer(length)))
                    .allMatch(
                            buffer -> buffer.isDirect() && buffer.capacity() == length && buffer.remaining() == length);
            assertThat(MPI.newIntBuffer(length).equals(IntBuffer.allocate(length)))
                    .isTrue();
            assertThat(List.of(
                            MPI.newByteBuffer(length).order(),
                            MPI.newDoubleBuffer(length).order()))
                    .containsOnly(ByteOrder.nativeOrder());
        }
        assertThatThrownBy(() -> MPI.newLongBuffer(1 << 29)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> MPI.newByteBuffer(-1)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void aSliceOfAnArraySharesItFromAnOffset() {
        assertThat(List.<Buffer>of(
                        MPI.slice(new byte[5], 2),
                        MPI.slice(new char[5], 2),
                        MPI.slice(new short[5], 2),
                        MPI.slice(new int[5], 2),
                        MPI.slice(new long[5], 2),
                        MPI.slice(new float[5], 2),
                        MPI.slice(new double[5], 2)))
                .allMatch(slice -> slice.arrayOffset() == 2 && slice.capacity() == 3 && slice.position() == 0);
        assertThat(MPI.slice(new byte[5], 5).order()).isEqualTo(ByteOrder.nativeOrder());
    }

    @Test
    void aSliceOfABufferRunsToItsCapacityAndMovesTheOriginal() {
        ByteBuffer original =
                ByteBuffer.allocate(8).order(ByteOrder.BIG_ENDIAN).position(1).limit(2);
        ByteBuffer slice = MPI.slice(original, 3).put(0, (byte) 9);
        assertThat(List.of(slice.capacity(), original.position(), original.limit()))
                .containsExactly(5, 3, 8);
        assertThat(original.get(3)).isEqualTo((byte) 9);
        assertThat(slice.order()).isEqualTo(ByteOrder.nativeOrder());
    }

    @Test
    void complexViewsCountPairs() {
        ByteBuffer bytes = MPI.newByteBuffer(48);
        DoubleComplex.get(bytes, 2).putReal(1);
        DoubleComplex.get(bytes.position(32)).putImag(2);
        DoubleBuffer doubles = bytes.clear().asDoubleBuffer();
        assertThat((Object) DoubleComplex.get(doubles).getBuffer()).isSameAs(doubles);
        assertThat(DoubleComplex.get(doubles, 2).getBuffer()).isEqualTo(DoubleBuffer.wrap(new double[] {1, 2}));
        assertThat(DoubleComplex.get(new double[] {1, 2, 3, 4}, 1).getImag()).isEqualTo(4);

        FloatComplex.get(bytes.position(8), 1).putImag(5);
        assertThat(FloatComplex.get(bytes.position(16)).getImag()).isEqualTo(5);
        assertThat(FloatComplex.get(bytes.asFloatBuffer()).getImag()).isEqualTo(5);
        assertThat(FloatComplex.get(new float[] {1, 2}).getReal()).isEqualTo(1);
    }

    @Test
    void countsCompareByValue() {
        Count count = new Count(1);
        count.setCount(1L << 40);
        assertThat(count.compareTo(new Count(1))).isPositive();
        assertThat((Object) count).isEqualTo(new Count(1L << 40)).hasSameHashCodeAs(new Count(1L << 40));
    }

    @Test
    void everyErrorClassOfTheCoreHasItsConstant() throws ReflectiveOperationException {
        for (ErrorClass errorClass : ErrorClass.values()) {
            MPIException error = Errors.raise(MPI.ERRORS_RETURN, new CommException(errorClass, "why"));
            assertThat(error.getErrorClass())
                    .isEqualTo(MPI.class.getField("ERR_" + errorClass).getInt(null));
            assertThat(error)
                    .hasMessageStartingWith("MPI_ERR_" + errorClass + ": ")
                    .hasMessageEndingWith(": why");
        }
    }

    @Test
    void pControlRaisesAnEvent() {
        List<Long> levels = new ArrayList<>();
        MPI.pControl(2, null);
        try (Mpit mpit = Mpit.open();
                var _ = mpit.subscribe(mpit.event("profile_control"), event -> levels.add(event.get("level")))) {
            MPI.pControl(0, null);
            MPI.pControl(1, "ignored");
        }
        assertThat(levels).containsExactly(0L, 1L);
    }
}
