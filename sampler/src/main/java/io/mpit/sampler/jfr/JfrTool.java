package io.mpit.sampler.jfr;

import io.mpit.Event;
import io.mpit.EventCallback;
import io.mpit.EventType;
import io.mpit.Mpit;
import io.mpit.Tool;
import io.mpit.ToolContext;
import io.mpit.sampler.RankFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.text.ParseException;
import java.util.ArrayDeque;
import java.util.Deque;
import jdk.jfr.Configuration;
import jdk.jfr.Recording;

/**
 * The tool behind {@code --jfr}. Events are committed on the thread that raised them, so any recording of the JVM
 * gets them, a streaming one too.
 */
public final class JfrTool implements Tool {
    static final String CATEGORY = "mpit";

    private final ThreadLocal<Deque<Span>> openSpans = ThreadLocal.withInitial(ArrayDeque::new);
    private volatile boolean recording = true;

    /** For {@code --tool}. */
    public JfrTool() {}

    @Override
    public void onInit(ToolContext context) throws IOException, ParseException {
        Mpit mpit = context.mpit();
        for (EventType type : mpit.events()) mpit.subscribe(type, callbackFor(mpit, type));
        String directory = JfrSettings.DIRECTORY.get();
        if (!directory.isEmpty()) record(RankFiles.create(Path.of(directory), context.rank(), context.size(), ".jfr"));
    }

    /** The Flight Recorder saves it as the JVM exits, so it covers what the program does after {@code Finalize} too. */
    private static void record(Path file) throws IOException, ParseException {
        Recording recording = new Recording(Configuration.getConfiguration("default"));
        recording.setName(CATEGORY);
        // The environment holds the job's secret, and often the user's own.
        recording.disable("jdk.InitialEnvironmentVariable");
        recording.setDestination(file);
        recording.setDumpOnExit(true);
        recording.start();
    }

    private EventCallback callbackFor(Mpit mpit, EventType type) {
        return switch (type.name()) {
            case "comm_call_entered" ->
                event -> {
                    Span.Call call = new Span.Call();
                    call.operation = nameIn(event, "operation");
                    call.communicator = event.get("communicator");
                    begin(call);
                };
            case "comm_wait_begun" ->
                event -> {
                    Span.Wait wait = new Span.Wait();
                    wait.cause = nameIn(event, "cause");
                    wait.peer = event.get("peer");
                    begin(wait);
                };
            case "region_entered" ->
                event -> {
                    Span.Region region = new Span.Region();
                    region.name = mpit.regionName(event.get("region"));
                    begin(region);
                };
            case "comm_call_left" -> _ -> end(Span.Call.class);
            case "comm_wait_ended" -> _ -> end(Span.Wait.class);
            case "region_left" -> _ -> end(Span.Region.class);
            case "profile_control" -> event -> recording = event.get("level") != 0;
            default -> {
                Mirror mirror = new Mirror(type);
                yield event -> {
                    if (recording) mirror.commit(event);
                };
            }
        };
    }

    private static String nameIn(Event event, String field) {
        int index = event.type().field(field);
        return event.type().fields().get(index).format(event.get(index));
    }

    private void begin(Span span) {
        openSpans.get().push(span);
        span.begin();
    }

    /** The span may have begun before this tool did, as {@code Init} itself has. */
    private void end(Class<? extends Span> kind) {
        Deque<Span> open = openSpans.get();
        if (!kind.isInstance(open.peek())) return;
        Span span = open.pop();
        if (recording) span.commit();
    }
}
