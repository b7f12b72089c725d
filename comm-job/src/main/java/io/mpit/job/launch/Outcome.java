package io.mpit.job.launch;

/**
 * How a job ended.
 *
 * @param failed whether it went wrong; the status alone does not say, since a rank may abort with 0
 * @param message one line for the user, or empty if there is nothing to say
 */
record Outcome(boolean failed, int status, String message) {
    static final Outcome SUCCESS = new Outcome(false, 0, "");

    static Outcome failure(int status, String message) {
        return new Outcome(true, status, message);
    }
}
