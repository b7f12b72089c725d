package io.mpit.job;

/** A process that no launcher started: a job of one. */
final class SoloJob extends MemoryJob {
    SoloJob(String name, String id) {
        super(name, id, 0, new Shared(1));
    }

    @Override
    public void abort(int status, String message) {
        Exits.say(message);
        Exits.exit(status);
    }
}
