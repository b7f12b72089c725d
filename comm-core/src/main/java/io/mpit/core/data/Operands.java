package io.mpit.core.data;

/** Working memory that holds part of two vectors in the form that an operation takes. */
abstract class Operands {
    final Payload in = new Payload();
    final Payload inOut = new Payload();

    /** Makes room for as many whole items of so many packed bytes as it can, and returns their packed size. */
    abstract long prepare(Datatype type, long bytes);

    abstract void apply(Reduction op, Datatype type, long bytes);
}
