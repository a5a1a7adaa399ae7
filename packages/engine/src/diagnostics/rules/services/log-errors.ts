import type { Facts, FindingRule } from '@aic/plugin-sdk';
import { groupsOf } from '../../tally.ts';
import { duration } from '@aic/plugin-sdk/terminal/amounts';
import { shellWord } from '@aic/plugin-sdk/terminal/shell-word';
import { blameThing } from '../culprits.ts';
import { errorLinks } from '../error-links.ts';

/** Every host that faces the internet logs these all day. */
const STRANGERS_KNOCKING =
  /\[preauth\]|kex_(?:exchange_identification|protocol_error)|Protocol major versions differ|SSL_do_handshake\(\) failed|open\(\) ".{1,300}" failed \(2:/;
const MAX_SOURCES = 3;

const logged = (count: number, example: string): Facts<'logs'> => ({
  logs: { patterns: [{ source: '/var/log/app.log', pattern: example, example, count }] },
});

export const logErrors: FindingRule<Facts<'logs'>> = {
  id: 'logs.errors',
  needs: ['logs'],
  threshold: 20,
  judge: ({ logs }, { threshold, sinceSecs }) =>
    groupsOf(
      logs.patterns.filter(({ example }) => !STRANGERS_KNOCKING.test(example)),
      ({ source }) => source,
    )
      .filter(([{ count }]) => count >= threshold)
      .sort(([a], [b]) => b.count - a.count)
      .slice(0, MAX_SOURCES)
      .map(([{ source, count, example }, ...others]) => ({
        severity: 'warn',
        confidence: 'medium',
        subject: source,
        message: `${source} has the same error ${count} times in the last ${duration(sinceSecs)}: "${example}".`,
        culprit: blameThing(source, `${count} errors`),
        evidence: others.slice(0, 3).map((other) => `${other.count}× ${other.example}`),
        followup: `Read the lines around it: ${source.startsWith('/') ? 'tail -n 100' : `journalctl -e ${source.endsWith('.service') ? '-u' : '-t'}`} ${shellWord(source)}`,
        links: errorLinks([example]),
      })),
  examples: {
    fires: [{ name: 'a flood', says: 'the same error 400 times', facts: logged(400, 'ERROR pool exhausted') }],
    quiet: [
      { name: 'a few', facts: logged(3, 'ERROR pool exhausted') },
      { name: 'scanners', facts: logged(900, 'error: kex_exchange_identification: Connection closed by remote host') },
    ],
  },
};
