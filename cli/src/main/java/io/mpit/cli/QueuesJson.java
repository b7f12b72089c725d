package io.mpit.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import io.mpit.analysis.hang.Diagnosis;
import io.mpit.analysis.hang.Envelope;
import io.mpit.analysis.hang.RankState;
import io.mpit.analysis.live.WatchedJob;
import java.io.IOException;
import java.util.List;

/** What {@code mpit queues --json} prints. */
final class QueuesJson {
    private final JsonGenerator json;

    QueuesJson(JsonGenerator json) {
        this.json = json;
    }

    void write(WatchedJob job, Diagnosis diagnosis, List<RankState> shown) throws IOException {
        json.writeStartObject();
        Json.identify(json, job);
        Json.ranks(json, "stuck", diagnosis.stuck());
        Json.ranks(json, "unseen", diagnosis.job().unseen());
        Json.objects(json, "findings", diagnosis.findings(), finding -> {
            json.writeStringField("kind", VariableJson.word(finding.kind()));
            Json.ranks(json, "ranks", finding.ranks());
            json.writeStringField("summary", finding.summary());
            json.writeArrayFieldStart("details");
            for (String detail : finding.details()) json.writeString(detail);
            json.writeEndArray();
        });
        Json.objects(json, "ranks", shown, this::rank);
        json.writeEndObject();
    }

    private void rank(RankState rank) throws IOException {
        json.writeNumberField("rank", rank.rank());
        json.writeStringField("state", VariableJson.word(rank.condition()));
        Json.objects(json, "blocked", rank.blocked(), thread -> {
            json.writeNumberField("thread", thread.javaId());
            json.writeStringField("operation", thread.operation());
            json.writeBooleanField("anySuffices", thread.anySuffices());
            Json.objects(json, "waits", thread.waits(), wait -> {
                json.writeStringField("cause", VariableJson.word(wait.cause()));
                envelope(rank, wait.envelope());
            });
        });
        queue(rank, "unexpected", rank.unexpected());
        queue(rank, "posted", rank.posted());
    }

    private void queue(RankState rank, String name, RankState.Queue queue) throws IOException {
        json.writeNumberField(name + "Length", queue.length());
        Json.objects(json, name, queue.oldest(), envelope -> envelope(rank, envelope));
    }

    private void envelope(RankState rank, Envelope envelope) throws IOException {
        json.writeNumberField("peer", envelope.peer());
        json.writeNumberField("tag", envelope.tag());
        json.writeStringField("communicator", rank.communicatorName(envelope.communicator()));
        json.writeNumberField("bytes", envelope.bytes());
        json.writeNumberField("ageNanos", rank.ageNanos(envelope.sinceNanos()));
    }
}
