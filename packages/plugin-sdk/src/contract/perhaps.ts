/** A value, or nothing; now or later. */
// eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- `() => chat.print(…)` gives void, which is not undefined.
export type Perhaps<Value> = Value | undefined | void | Promise<Value | undefined | void>;
