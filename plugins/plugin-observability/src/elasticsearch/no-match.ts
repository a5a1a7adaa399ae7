import type { Client } from '../backends/client.ts';
import { someOf } from '../wording.ts';
import { fieldsOf } from './indices.ts';

const QUOTED_OR_RANGE = /"(?:\\.|[^"\\])*"|[[{][^\]}]*[\]}]/g;
const FIELD = /(?<![^\s(+!-])([a-z@][\w.@-]*):/gi;
const LONE_WORD = /^\w+$/;

/** Why a query string may have found nothing although the logs hold its text, which would pass for a quiet log. */
export async function whyNoMatch(client: Client, index: string, query: string): Promise<string[]> {
  if (LONE_WORD.test(query)) return [`Only whole words match, and a.b.c is one word. *${query}* matches a part.`];
  const named = [...query.replace(QUOTED_OR_RANGE, ' ').matchAll(FIELD)].map(([, name = '']) => name);
  if (named.length === 0) return [];
  // A role may allow searches and nothing else.
  const fields = await fieldsOf(client, index, named.map((name) => `${name},*.${name}`).join(',')).catch(
    () => undefined,
  );
  if (!fields) return [];
  return [...new Set(named)]
    .filter((name) => !fields.has(name))
    .map((name) => {
      const near = [...fields.keys()].filter((field) => field.endsWith(`.${name}`));
      const advice = near.length > 0 ? `There is ${someOf(near, 3)}.` : 'Put text that has a colon in double quotes.';
      return `No field is named ${name}. ${advice}`;
    });
}
