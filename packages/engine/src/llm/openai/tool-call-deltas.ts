import { randomBytes } from 'node:crypto';
import { ProviderFailure } from '../failure.ts';
import { isObject, objectOf, parseJson, textOf, type JsonObject } from '../json-values.ts';

const MAX_CALLS = 256;

interface PartialCall {
  id: string;
  index: unknown;
  name: string;
  json: string;
  extra?: unknown;
}

/** Joins the pieces of tool calls. Servers leave out `index`, give every call index 0, or leave out or repeat the id. */
export class ToolCallDeltas {
  readonly #calls: PartialCall[] = [];

  add(delta: JsonObject): void {
    const { name, arguments: piece } = objectOf(delta.function);
    const call = this.#callFor(textOf(delta.id), delta.index ?? undefined, textOf(name));
    call.name ||= textOf(name);
    call.json = isObject(piece) ? JSON.stringify(piece) : call.json + textOf(piece);
    call.extra ??= delta.extra_content;
  }

  /** The calls, each with an id of its own. */
  finish(): PartialCall[] {
    const seen = new Set(['']);
    return this.#calls
      .filter(({ name }) => name !== '')
      .map((call) => {
        const id = seen.has(call.id) ? `call_${randomBytes(8).toString('hex')}` : call.id;
        seen.add(id);
        return { ...call, id };
      });
  }

  #callFor(id: string, index: unknown, name: string): PartialCall {
    const known = this.#calls.findLast(
      (call) => (id === '' || call.id === id) && (index === undefined || call.index === index),
    );
    if (known && !(id === '' && startsAnother(known, name))) return known;
    if (this.#calls.length === MAX_CALLS) throw new ProviderFailure('too-large', `over ${MAX_CALLS} tool calls.`);
    const call = { id, index, name: '', json: '' };
    this.#calls.push(call);
    return call;
  }
}

/** With no id to go by, a name after whole arguments begins the next call. */
function startsAnother(call: PartialCall, name: string): boolean {
  if (name === '' || call.name === '') return false;
  return name !== call.name || (call.json.trimEnd().endsWith('}') && isObject(parseJson(call.json)));
}
