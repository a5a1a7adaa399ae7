import {
  Type,
  type TObject,
  type TPartial,
  type TProperties,
  type TRecord,
  type TSchema,
  type TString,
  type TUnsafe,
} from '@sinclair/typebox';
import { NO_WILDCARDS } from '../no-wildcards.ts';

/** A table whose keys are all optional. Unknown keys are not errors: `unknownKeys` reports them. */
export function table<Keys extends TProperties>(keys: Keys): TPartial<TObject<Keys>> {
  return Type.Partial(Type.Object(keys));
}

/** A table whose keys are names that the user chooses. */
export function named<Entry extends TSchema>(entry: Entry): TRecord<TString, Entry> {
  return Type.Record(Type.String(), entry);
}

export function oneOf<const Choice extends string>(...choices: Choice[]): TUnsafe<Choice> {
  return Type.Unsafe<Choice>({ type: 'string', enum: choices });
}

/** A literal, `keychain:ACCOUNT` or `env:NAME`. Masked when shown, and removed from whatever is redacted. */
export const secret = Type.String({ writeOnly: true });
export const text = Type.String();
export const texts = Type.Array(Type.String());
/** For paths to mask: a pattern would be taken as a name, and silently mask nothing. */
export const plainPaths = Type.Array(Type.String({ pattern: NO_WILDCARDS }));
export const flag = Type.Boolean();
export const count = Type.Integer({ minimum: 1 });
export const seconds = Type.Number({ exclusiveMinimum: 0 });
export const amount = Type.Number({ minimum: 0 });
