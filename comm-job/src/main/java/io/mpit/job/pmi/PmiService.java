package io.mpit.job.pmi;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The launcher's side of PMI-1 for one job, apart from its sockets. One thread drives it. */
public final class PmiService {
    private static final int MAX_NAME_LENGTH = 256;
    private static final int MAX_KEY_LENGTH = 64;
    private static final int MAX_VALUE_LENGTH = 1024;
    private static final int NONE = -1;

    /** What the ranks tell the launcher. */
    public interface Listener {
        void joined(int rank);

        void finalized(int rank);

        /** The rank's process is on its way out, without having finalized. */
        void leaving(int rank);

        /** Another rank needed this one, which is gone. */
        void missed(int rank);

        void aborted(int rank, int status);

        /** A rank has given up waiting for these at the first fence. */
        void neverArrived(BitSet ranks);
    }

    private final String store;
    private final int size;
    private final Listener listener;
    private final Map<String, String> values = new HashMap<>();
    private final Map<Integer, Client> clients = new HashMap<>();
    private final BitSet joined = new BitSet();
    private final BitSet fencing = new BitSet();
    private final BitSet ended = new BitSet();
    private final List<PmiMessage> endNotices = new ArrayList<>();
    private int firstEnded = NONE;

    public PmiService(String store, int size, Listener listener) {
        this.store = store;
        this.size = size;
        this.listener = listener;
    }

    /** A new connection, whose replies go to the given consumer. */
    Client connect(Consumer<PmiMessage> replies) {
        return new Client(replies);
    }

    /** Tells the other ranks, now or when they join, that a rank's process has ended. */
    public void exited(int rank, String cause) {
        announceEnd(rank, false, cause);
    }

    private void announceEnd(int rank, boolean orderly, String cause) {
        if (ended.get(rank)) return;
        ended.set(rank);
        clients.remove(rank);
        fencing.clear(rank);
        if (firstEnded == NONE) firstEnded = rank;
        PmiMessage notice = PmiMessage.of("mpit_ended")
                .with("rank", rank)
                .with("orderly", orderly ? 1 : 0)
                .with("msg", cause);
        endNotices.add(notice);
        for (Client client : clients.values()) client.replies.accept(notice);
        advanceFence();
    }

    private void advanceFence() {
        boolean broken = firstEnded != NONE;
        if (fencing.isEmpty() || (!broken && fencing.cardinality() < size)) return;
        PmiMessage reply = PmiMessage.of("barrier_out");
        if (broken) {
            listener.missed(firstEnded);
            reply.with("rc", -1)
                    .with(
                            "msg",
                            "rank " + firstEnded + " " + endNotices.getFirst().phrase());
        }
        for (Client client : clients.values()) {
            if (fencing.get(client.rank)) client.replies.accept(reply);
        }
        fencing.clear();
    }

    /** One connection. It must first say which rank it is. */
    final class Client {
        private final Consumer<PmiMessage> replies;
        private int rank = NONE;

        private Client(Consumer<PmiMessage> replies) {
            this.replies = replies;
        }

        void receive(PmiMessage request) throws PmiException {
            if (rank == NONE) {
                introduce(request);
                return;
            }
            if (ended.get(rank)) throw new PmiException("rank " + rank + " has ended");
            switch (request.command()) {
                case "init" -> init();
                case "get_maxes" ->
                    replies.accept(success("maxes")
                            .with("kvsname_max", MAX_NAME_LENGTH)
                            .with("keylen_max", MAX_KEY_LENGTH)
                            .with("vallen_max", MAX_VALUE_LENGTH));
                case "get_my_kvsname" -> replies.accept(success("my_kvsname").with("kvsname", store));
                case "put" -> replies.accept(put(request.text("key"), request.text("value")));
                case "get" -> replies.accept(get(request.text("key")));
                case "barrier_in" -> {
                    fencing.set(rank);
                    advanceFence();
                }
                case "finalize" -> {
                    replies.accept(success("finalize_ack"));
                    listener.finalized(rank);
                    announceEnd(rank, true, "has finished");
                }
                case "abort" -> abort(request.number("exitcode"));
                case "mpit_leaving" -> listener.leaving(rank);
                case "mpit_lost" -> listener.missed(rankIn(request, "rank"));
                default -> throw new PmiException("an unknown PMI command");
            }
        }

        void disconnected() {
            if (rank != NONE && !ended.get(rank)) listener.leaving(rank);
        }

        private void introduce(PmiMessage request) throws PmiException {
            if (!request.is("initack")) throw new PmiException("a PMI client must begin with initack");
            int claimed = rankIn(request, "pmiid");
            if (joined.get(claimed) || ended.get(claimed)) {
                replies.accept(failure("initack", "rank " + claimed + " has joined the job once already"));
                return;
            }
            rank = claimed;
            joined.set(rank);
            clients.put(rank, this);
            listener.joined(rank);
            replies.accept(success("initack"));
            for (PmiMessage notice : endNotices) replies.accept(notice);
        }

        private void init() {
            replies.accept(success("response_to_init").with("pmi_version", 1).with("pmi_subversion", 1));
        }

        private PmiMessage put(String key, String value) {
            if (key.length() > MAX_KEY_LENGTH || value.length() > MAX_VALUE_LENGTH) {
                return failure("put_result", "the key or the value is too long");
            }
            return values.putIfAbsent(key, value) == null
                    ? success("put_result")
                    : failure("put_result", "duplicate key");
        }

        private PmiMessage get(String key) {
            String value = values.get(key);
            return value == null
                    ? failure("get_result", "key not found")
                    : success("get_result").with("value", value);
        }

        private void abort(int status) {
            if (fencing.get(rank)) {
                BitSet absent = new BitSet();
                absent.set(0, size);
                absent.andNot(fencing);
                listener.neverArrived(absent);
            }
            listener.aborted(rank, status);
        }

        private int rankIn(PmiMessage request, String key) throws PmiException {
            int number = request.number(key);
            if (number < 0 || number >= size) throw new PmiException("the job has no rank " + number);
            return number;
        }
    }

    private static PmiMessage success(String command) {
        return PmiMessage.of(command).with("rc", 0);
    }

    private static PmiMessage failure(String command, String reason) {
        return PmiMessage.of(command).with("rc", -1).with("msg", reason);
    }
}
