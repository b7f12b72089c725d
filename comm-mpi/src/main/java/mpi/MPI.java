package mpi;

import io.mpit.core.BufferedSends;
import io.mpit.core.Communicator;
import io.mpit.core.SharedBuffers;
import io.mpit.core.collective.Collectives;
import io.mpit.core.collective.Communicators;
import io.mpit.core.data.Reduction;
import io.mpit.core.data.Slices;
import io.mpit.provider.ThisProcess;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Starting and ending MPI, its constants, and buffers.
 *
 * <p>A call that declares {@link MPIException} throws it before {@link #Init} and after {@link #Finalize}, apart from
 * {@link #isInitialized} and {@link #isFinalized}. The constants keep their identity throughout.
 */
@SuppressWarnings("checkstyle:ConstantName") // Programs fix the names of the pair accessors.
public final class MPI {
    public static final int ANY_SOURCE = -1;
    public static final int ANY_TAG = -1;
    public static final int PROC_NULL = Communicator.PROC_NULL;
    public static final int ROOT = Collectives.ROOT;
    public static final int UNDEFINED = Communicators.UNDEFINED;
    public static final int KEYVAL_INVALID = -1;
    public static final int VERSION = 3;
    public static final int SUBVERSION = 1;
    public static final int BSEND_OVERHEAD = BufferedSends.OVERHEAD_BYTES;
    public static final int MAX_OBJECT_NAME = 64;
    public static final int MAX_INFO_KEY = 36;
    public static final int MAX_INFO_VAL = 256;

    public static final int THREAD_SINGLE = 0;
    public static final int THREAD_FUNNELED = 1;
    public static final int THREAD_SERIALIZED = 2;
    public static final int THREAD_MULTIPLE = 3;

    // Results of compare and getTopology.
    public static final int IDENT = 0;
    public static final int CONGRUENT = 1;
    public static final int SIMILAR = 2;
    public static final int UNEQUAL = 3;
    public static final int CART = 1;
    public static final int GRAPH = 2;
    public static final int DIST_GRAPH = 3;

    // Predefined attribute keys.
    public static final int TAG_UB = 0;
    public static final int HOST = 1;
    public static final int IO = 2;
    public static final int WTIME_IS_GLOBAL = 3;
    public static final int APPNUM = 4;
    public static final int LASTUSEDCODE = 5;
    public static final int UNIVERSE_SIZE = 6;
    public static final int WIN_BASE = 7;
    public static final int WIN_SIZE = 8;
    public static final int WIN_DISP_UNIT = 9;

    // For one-sided calls, I/O, ports and distributed arrays. No call here takes them, but programs name them.
    public static final int MAX_PORT_NAME = 1024;
    public static final int MAX_DATAREP_STRING = 128;
    public static final int ORDER_C = 0;
    public static final int ORDER_FORTRAN = 1;
    public static final int DISTRIBUTE_BLOCK = 0;
    public static final int DISTRIBUTE_CYCLIC = 1;
    public static final int DISTRIBUTE_NONE = 2;
    public static final int DISTRIBUTE_DFLT_DARG = -1;
    public static final int MODE_CREATE = 1;
    public static final int MODE_RDONLY = 2;
    public static final int MODE_WRONLY = 4;
    public static final int MODE_RDWR = 8;
    public static final int MODE_DELETE_ON_CLOSE = 16;
    public static final int MODE_UNIQUE_OPEN = 32;
    public static final int MODE_EXCL = 64;
    public static final int MODE_APPEND = 128;
    public static final int MODE_SEQUENTIAL = 256;
    public static final int DISPLACEMENT_CURRENT = -54278278;
    public static final int SEEK_SET = 600;
    public static final int SEEK_CUR = 602;
    public static final int SEEK_END = 604;
    public static final int LOCK_EXCLUSIVE = 1;
    public static final int LOCK_SHARED = 2;
    public static final int MODE_NOCHECK = 1;
    public static final int MODE_NOPRECEDE = 2;
    public static final int MODE_NOPUT = 4;
    public static final int MODE_NOSTORE = 8;
    public static final int MODE_NOSUCCEED = 16;

    // Error classes.
    public static final int SUCCESS = 0;
    public static final int ERR_BUFFER = 1;
    public static final int ERR_COUNT = 2;
    public static final int ERR_TYPE = 3;
    public static final int ERR_TAG = 4;
    public static final int ERR_COMM = 5;
    public static final int ERR_RANK = 6;
    public static final int ERR_REQUEST = 7;
    public static final int ERR_ROOT = 8;
    public static final int ERR_GROUP = 9;
    public static final int ERR_OP = 10;
    public static final int ERR_TOPOLOGY = 11;
    public static final int ERR_DIMS = 12;
    public static final int ERR_ARG = 13;
    public static final int ERR_UNKNOWN = 14;
    public static final int ERR_TRUNCATE = 15;
    public static final int ERR_OTHER = 16;
    public static final int ERR_INTERN = 17;
    public static final int ERR_IN_STATUS = 18;
    public static final int ERR_PENDING = 19;
    public static final int ERR_ACCESS = 20;
    public static final int ERR_AMODE = 21;
    public static final int ERR_ASSERT = 22;
    public static final int ERR_BAD_FILE = 23;
    public static final int ERR_BASE = 24;
    public static final int ERR_CONVERSION = 25;
    public static final int ERR_DISP = 26;
    public static final int ERR_DUP_DATAREP = 27;
    public static final int ERR_FILE_EXISTS = 28;
    public static final int ERR_FILE_IN_USE = 29;
    public static final int ERR_FILE = 30;
    public static final int ERR_INFO_KEY = 31;
    public static final int ERR_INFO_NOKEY = 32;
    public static final int ERR_INFO_VALUE = 33;
    public static final int ERR_INFO = 34;
    public static final int ERR_IO = 35;
    public static final int ERR_KEYVAL = 36;
    public static final int ERR_LOCKTYPE = 37;
    public static final int ERR_NAME = 38;
    public static final int ERR_NO_MEM = 39;
    public static final int ERR_NOT_SAME = 40;
    public static final int ERR_NO_SPACE = 41;
    public static final int ERR_NO_SUCH_FILE = 42;
    public static final int ERR_PORT = 43;
    public static final int ERR_QUOTA = 44;
    public static final int ERR_READ_ONLY = 45;
    public static final int ERR_RMA_CONFLICT = 46;
    public static final int ERR_RMA_SYNC = 47;
    public static final int ERR_SERVICE = 48;
    public static final int ERR_SIZE = 49;
    public static final int ERR_SPAWN = 50;
    public static final int ERR_UNSUPPORTED_DATAREP = 51;
    public static final int ERR_UNSUPPORTED_OPERATION = 52;
    public static final int ERR_WIN = 53;
    public static final int ERR_PROC_ABORTED = 74;
    public static final int ERR_LASTCODE = 92;
    public static final int ERR_SYSRESOURCE = 0;

    // The objects below are made in this order, and later ones use earlier ones.
    public static final Errhandler ERRORS_ARE_FATAL = new Errhandler(true);
    public static final Errhandler ERRORS_ABORT = new Errhandler(true);
    public static final Errhandler ERRORS_RETURN = new Errhandler(false);

    public static final Intracomm COMM_WORLD = new Intracomm();
    public static final Intracomm COMM_SELF = new Intracomm();
    public static final Request REQUEST_NULL = new Request(COMM_WORLD, null);
    public static final Group GROUP_EMPTY = new Group(io.mpit.core.group.Group.EMPTY);
    public static final Info INFO_ENV = new Info(true);
    public static final Info INFO_NULL = new Info(false);

    public static final Datatype DATATYPE_NULL = Datatype.none();
    public static final Datatype BYTE = Datatype.predefined("MPI_UINT8_T", io.mpit.core.data.Datatype.BYTE, byte.class);
    public static final Datatype CHAR =
            Datatype.predefined("MPI_UINT16_T", io.mpit.core.data.Datatype.CHAR, char.class);
    public static final Datatype SHORT =
            Datatype.predefined("MPI_INT16_T", io.mpit.core.data.Datatype.SHORT, short.class);
    public static final Datatype BOOLEAN =
            Datatype.predefined("MPI_UINT8_T", io.mpit.core.data.Datatype.BOOLEAN, boolean.class);
    public static final Datatype INT = Datatype.predefined("MPI_INT32_T", io.mpit.core.data.Datatype.INT, int.class);
    public static final Datatype LONG = Datatype.predefined("MPI_INT64_T", io.mpit.core.data.Datatype.LONG, long.class);
    public static final Datatype FLOAT =
            Datatype.predefined("MPI_FLOAT", io.mpit.core.data.Datatype.FLOAT, float.class);
    public static final Datatype DOUBLE =
            Datatype.predefined("MPI_DOUBLE", io.mpit.core.data.Datatype.DOUBLE, double.class);
    public static final Datatype PACKED =
            Datatype.predefined("MPI_PACKED", io.mpit.core.data.Datatype.PACKED, byte.class);
    public static final Datatype FLOAT_COMPLEX =
            Datatype.predefined("MPI_C_FLOAT_COMPLEX", io.mpit.core.data.Datatype.FLOAT_COMPLEX, float.class);
    public static final Datatype DOUBLE_COMPLEX =
            Datatype.predefined("MPI_C_DOUBLE_COMPLEX", io.mpit.core.data.Datatype.DOUBLE_COMPLEX, double.class);
    public static final Datatype INT2 = Datatype.predefined("MPI_2INT", io.mpit.core.data.Datatype.INT2, byte.class);
    public static final Datatype SHORT_INT =
            Datatype.predefined("MPI_SHORT_INT", io.mpit.core.data.Datatype.SHORT_INT, byte.class);
    public static final Datatype LONG_INT =
            Datatype.predefined("MPI_LONG_INT", io.mpit.core.data.Datatype.LONG_INT, byte.class);
    public static final Datatype FLOAT_INT =
            Datatype.predefined("MPI_FLOAT_INT", io.mpit.core.data.Datatype.FLOAT_INT, byte.class);
    public static final Datatype DOUBLE_INT =
            Datatype.predefined("MPI_DOUBLE_INT", io.mpit.core.data.Datatype.DOUBLE_INT, byte.class);

    public static final Int2 int2 = new Int2();
    public static final ShortInt shortInt = new ShortInt();
    public static final LongInt longInt = new LongInt();
    public static final FloatInt floatInt = new FloatInt();
    public static final DoubleInt doubleInt = new DoubleInt();

    public static final Op MAX = new Op(Reduction.MAX);
    public static final Op MIN = new Op(Reduction.MIN);
    public static final Op SUM = new Op(Reduction.SUM);
    public static final Op PROD = new Op(Reduction.PROD);
    public static final Op LAND = new Op(Reduction.LAND);
    public static final Op BAND = new Op(Reduction.BAND);
    public static final Op LOR = new Op(Reduction.LOR);
    public static final Op BOR = new Op(Reduction.BOR);
    public static final Op LXOR = new Op(Reduction.LXOR);
    public static final Op BXOR = new Op(Reduction.BXOR);
    public static final Op MINLOC = new Op(Reduction.MINLOC);
    public static final Op MAXLOC = new Op(Reduction.MAXLOC);
    public static final Op REPLACE = new Op(null);
    public static final Op NO_OP = new Op(null);

    /** Open MPI's class can be constructed, though there is no use for it. */
    public MPI() {}

    /** Joins the job, and returns a copy of the arguments. With no launcher, the process is a job of one rank. */
    public static String[] Init(String @Nullable [] args) throws MPIException {
        Library.start(THREAD_SINGLE);
        return args == null ? new String[0] : args.clone();
    }

    /** As {@link #Init}, and grants the level asked for. At every level, any threads may in fact call at once. */
    public static int InitThread(String @Nullable [] args, int required) throws MPIException {
        Library.start(required);
        return required;
    }

    /** Leaves the job, once every rank has called this. */
    public static void Finalize() throws MPIException {
        Library.finish();
    }

    /** True from {@code Init} on, even after {@code Finalize}. */
    public static boolean isInitialized() throws MPIException {
        return Library.hasStarted();
    }

    public static boolean isFinalized() throws MPIException {
        return Library.hasFinished();
    }

    public static int queryThread() throws MPIException {
        return Library.threadLevel();
    }

    /** Whether this thread is the one that called {@code Init}. */
    public static boolean isThreadMain() throws MPIException {
        return Library.isMainThread();
    }

    /** Seconds since {@code Init}, by a clock that never goes back. */
    public static double wtime() throws MPIException {
        return Library.nanosSinceStart() / 1e9;
    }

    /** The unit of {@link #wtime}'s clock, in seconds. */
    public static double wtick() throws MPIException {
        Library.check();
        return 1e-9;
    }

    /** This machine's host name. */
    public static String getProcessorName() throws MPIException {
        Library.check();
        return ThisProcess.info().host();
    }

    public static Version getVersion() {
        return new Version();
    }

    public static String getLibVersion() {
        return Environment.libraryVersion();
    }

    /** Tells tools to pause recording (level 0) or to resume it (any other level). The object is not used. */
    public static void pControl(int level, @Nullable Object obj) {
        ThisProcess.profileControl(level);
    }

    /** Gives buffered sends room: each message that is still on its way takes its size plus {@link #BSEND_OVERHEAD}. */
    public static void attachBuffer(byte[] buffer) throws MPIException {
        Library.attach(buffer);
    }

    /** Waits until all buffered messages have left, and returns the array that was attached. */
    public static byte @Nullable [] detachBuffer() throws MPIException {
        return Library.detach();
    }

    /**
     * A zeroed direct buffer in native byte order, as are those of its kin. Large ones lie in memory that ranks on the
     * same machine share, which makes them the fastest to send and receive.
     */
    public static ByteBuffer newByteBuffer(int capacity) {
        return allocate(capacity, Byte.BYTES);
    }

    public static CharBuffer newCharBuffer(int capacity) {
        return allocate(capacity, Character.BYTES).asCharBuffer();
    }

    public static ShortBuffer newShortBuffer(int capacity) {
        return allocate(capacity, Short.BYTES).asShortBuffer();
    }

    public static IntBuffer newIntBuffer(int capacity) {
        return allocate(capacity, Integer.BYTES).asIntBuffer();
    }

    public static LongBuffer newLongBuffer(int capacity) {
        return allocate(capacity, Long.BYTES).asLongBuffer();
    }

    public static FloatBuffer newFloatBuffer(int capacity) {
        return allocate(capacity, Float.BYTES).asFloatBuffer();
    }

    public static DoubleBuffer newDoubleBuffer(int capacity) {
        return allocate(capacity, Double.BYTES).asDoubleBuffer();
    }

    /**
     * Shares a buffer from absolute index {@code offset} to its capacity, in native byte order. Like its kin, it leaves
     * the original with position {@code offset} and limit equal to its capacity.
     */
    public static ByteBuffer slice(ByteBuffer buf, int offset) {
        return Slices.of(buf.clear().position(offset).slice().order(ByteOrder.nativeOrder()), buf, offset);
    }

    /** Shares an array from element {@code offset}. This is how a call is given part of an array. */
    public static ByteBuffer slice(byte[] buf, int offset) {
        return slice(ByteBuffer.wrap(buf), offset);
    }

    public static CharBuffer slice(CharBuffer buf, int offset) {
        return Slices.of(buf.clear().position(offset).slice(), buf, (long) offset * Character.BYTES);
    }

    public static CharBuffer slice(char[] buf, int offset) {
        return slice(CharBuffer.wrap(buf), offset);
    }

    public static ShortBuffer slice(ShortBuffer buf, int offset) {
        return Slices.of(buf.clear().position(offset).slice(), buf, (long) offset * Short.BYTES);
    }

    public static ShortBuffer slice(short[] buf, int offset) {
        return slice(ShortBuffer.wrap(buf), offset);
    }

    public static IntBuffer slice(IntBuffer buf, int offset) {
        return Slices.of(buf.clear().position(offset).slice(), buf, (long) offset * Integer.BYTES);
    }

    public static IntBuffer slice(int[] buf, int offset) {
        return slice(IntBuffer.wrap(buf), offset);
    }

    public static LongBuffer slice(LongBuffer buf, int offset) {
        return Slices.of(buf.clear().position(offset).slice(), buf, (long) offset * Long.BYTES);
    }

    public static LongBuffer slice(long[] buf, int offset) {
        return slice(LongBuffer.wrap(buf), offset);
    }

    public static FloatBuffer slice(FloatBuffer buf, int offset) {
        return Slices.of(buf.clear().position(offset).slice(), buf, (long) offset * Float.BYTES);
    }

    public static FloatBuffer slice(float[] buf, int offset) {
        return slice(FloatBuffer.wrap(buf), offset);
    }

    public static DoubleBuffer slice(DoubleBuffer buf, int offset) {
        return Slices.of(buf.clear().position(offset).slice(), buf, (long) offset * Double.BYTES);
    }

    public static DoubleBuffer slice(double[] buf, int offset) {
        return slice(DoubleBuffer.wrap(buf), offset);
    }

    private static ByteBuffer allocate(int capacity, int elementBytes) {
        if (capacity < 0 || capacity > Integer.MAX_VALUE / elementBytes) {
            throw new IllegalArgumentException(
                    "capacity " + capacity + " is not from 0 to " + Integer.MAX_VALUE / elementBytes);
        }
        return SharedBuffers.allocateBuffer(capacity * elementBytes);
    }
}
