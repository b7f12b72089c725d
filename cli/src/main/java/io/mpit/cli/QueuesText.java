package io.mpit.cli;

import io.mpit.analysis.hang.BlockedThread;
import io.mpit.analysis.hang.Diagnosis;
import io.mpit.analysis.hang.Envelope;
import io.mpit.analysis.hang.HangFinding;
import io.mpit.analysis.hang.RankState;
import io.mpit.analysis.hang.Wait;
import io.mpit.analysis.live.WatchedJob;
import io.mpit.analysis.text.TextTable;
import io.mpit.analysis.text.Units;
import io.mpit.analysis.text.Words;
import java.util.List;

/** What {@code mpit queues} prints. The findings come last, where they stay on the screen of a large job. */
final class QueuesText {
    private final int mostRows;
    private final StringBuilder text = new StringBuilder();
    private final TextTable waits = new TextTable()
            .right("RANK", "THREAD")
            .left("CALL", "WAITS FOR")
            .right("PEER", "TAG", "SIZE", "WAITED")
            .left("COMMUNICATOR");
    private final TextTable queued = new TextTable()
            .right("RANK")
            .left("QUEUE")
            .right("PEER", "TAG", "SIZE", "AGE")
            .left("COMMUNICATOR");

    /** @param mostRows for each thread and each queue */
    QueuesText(int mostRows) {
        this.mostRows = mostRows;
    }

    String of(WatchedJob job, Diagnosis diagnosis, List<RankState> shown) {
        line("job " + job.name() + " (" + job.id() + "), " + Words.plural(job.size(), "rank"));
        for (String group : diagnosis.overview()) line("  " + group);
        for (RankState rank : shown) {
            for (BlockedThread thread : rank.blocked()) addWaits(rank, thread);
            addQueue(rank, "unexpected", rank.unexpected());
            addQueue(rank, "posted", rank.posted());
        }
        if (!waits.isEmpty()) text.append('\n').append(waits);
        if (!queued.isEmpty()) text.append('\n').append(queued);
        for (HangFinding finding : diagnosis.findings()) {
            text.append('\n');
            line(finding.summary());
            for (String detail : finding.details()) line("  " + detail);
        }
        if (diagnosis.findings().isEmpty()) text.append("\nnothing is stuck\n");
        return text.toString();
    }

    private void addWaits(RankState rank, BlockedThread thread) {
        List<Wait> listed = first(thread.waits());
        for (Wait wait : listed) {
            Envelope envelope = wait.envelope();
            boolean collective = wait.cause() == Wait.Cause.COLLECTIVE;
            waits.row(
                    rank.rank(),
                    thread.javaId(),
                    thread.operation(),
                    VariableJson.word(wait.cause()),
                    orAny(envelope.peer()),
                    collective ? "-" : orAny(envelope.tag()),
                    collective ? "-" : Units.bytes((double) envelope.bytes()),
                    Units.duration((double) rank.ageNanos(envelope.sinceNanos())),
                    rank.communicatorName(envelope.communicator()));
        }
        int more = thread.waits().size() - listed.size();
        if (more > 0) {
            String count = "+" + more + (rank.waitsOmitted() ? " or more" : " more");
            waits.row(rank.rank(), thread.javaId(), thread.operation(), count, "", "", "", "", "");
        }
    }

    private void addQueue(RankState rank, String name, RankState.Queue queue) {
        List<Envelope> listed = first(queue.oldest());
        for (Envelope envelope : listed) {
            queued.row(
                    rank.rank(),
                    name,
                    orAny(envelope.peer()),
                    orAny(envelope.tag()),
                    Units.bytes((double) envelope.bytes()),
                    Units.duration((double) rank.ageNanos(envelope.sinceNanos())),
                    rank.communicatorName(envelope.communicator()));
        }
        long more = queue.length() - listed.size();
        if (more > 0) {
            String count = Units.exact(more) + (listed.isEmpty() ? "" : " more");
            queued.row(rank.rank(), name + " (" + count + ")", "", "", "", "", "");
        }
    }

    private <T> List<T> first(List<T> all) {
        return all.subList(0, Math.min(mostRows, all.size()));
    }

    private static Object orAny(int peerOrTag) {
        return peerOrTag == Envelope.ANY ? "any" : peerOrTag;
    }

    private void line(String line) {
        text.append(Words.printable(line)).append('\n');
    }
}
