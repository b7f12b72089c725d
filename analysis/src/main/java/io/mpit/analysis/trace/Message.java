package io.mpit.analysis.trace;

/** One of the program's point-to-point messages. */
public record Message(Id id, int tag, long bytes) {
    /** What both sides know a message by. The ranks are world ranks. */
    public record Id(long communicator, int sender, int receiver, long sequence) {
        /** Returns a 64-bit hash, for formats that name a message by one number. */
        public long digest() {
            return mix(mix(mix(communicator) + ((long) sender << Integer.SIZE | receiver)) + sequence);
        }

        /** Returns the id with another sequence number. */
        public Id withSequence(long other) {
            return new Id(communicator, sender, receiver, other);
        }

        @Override
        public int hashCode() {
            // The default sums small multiples of the fields, which collide for neighbouring ranks and sequences.
            return Long.hashCode(digest());
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Id that
                    && sequence == that.sequence
                    && sender == that.sender
                    && receiver == that.receiver
                    && communicator == that.communicator;
        }

        /** A bijection, so that two messages of one channel never share a digest. */
        private static long mix(long value) {
            long spread = value * 0x9E3779B97F4A7C15L;
            return spread ^ (spread >>> Integer.SIZE);
        }
    }
}
