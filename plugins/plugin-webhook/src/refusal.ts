/** A request that is not taken. The sender and the event log both get the message, so it never quotes the request. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}
