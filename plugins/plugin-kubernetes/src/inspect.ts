import { AicError, type Finding, type Host } from '@aic/plugin-sdk';
import { count } from '@aic/plugin-sdk/terminal/amounts';
import { renderFinding, wrap, type Screen } from '@aic/plugin-sdk/terminal/findings';
import { styleFor } from '@aic/plugin-sdk/terminal/style';
import type { Exec } from './cluster/kubectl.ts';
import type { ClusterFacts } from './facts.ts';
import { look } from './look.ts';
import { ALL_NAMESPACES, NAMESPACE_PATTERN, PATIENT_CONNECT_SECS, SECTION, type Settings } from './settings.ts';
import { describeScope } from './wording.ts';

const BUDGET_MS = 120_000;

export interface Request {
  context?: string;
  namespace?: string;
  'all-namespaces'?: boolean;
  since?: string;
  'no-logs'?: boolean;
}

export interface Inspection extends Omit<ClusterFacts, 'faults'> {
  findings: Finding[];
}

/** What the command, the slash command and the tool all do. */
export async function inspect(host: Host, request: Request, signal: AbortSignal): Promise<Inspection> {
  checkNames(request);
  const sinceSecs = (Date.now() - (host.parseTime(request.since ?? '1h').getTime() || 0)) / 1000;
  if (sinceSecs < -1) throw wrongUsage('--since is in the future.', 'Give a time that has passed, or a duration.');
  const settings: Settings = await host.settings(SECTION);
  const exec: Exec = (argv, bounds) => host.exec(argv, { ...bounds, signal });
  const hide = (text: string): string => host.forTerminal(text);
  const facts = await look(exec, hide, {
    context: request.context ?? settings.context,
    namespace: request['all-namespaces'] ? ALL_NAMESPACES : (request.namespace ?? settings.namespace),
    logs: request['no-logs'] ? false : settings.logs,
    sinceSecs,
    connectSecs: settings.connect_timeout_secs ?? PATIENT_CONNECT_SECS,
    deadline: performance.now() + BUDGET_MS,
  });
  const { context, namespace, counts, missed } = facts;
  const findings = await host.judge({ kubernetes: facts }, { host: context, sinceSecs });
  return { context: hide(context), namespace, counts, missed: missed.map(hide), findings };
}

export function renderInspection(inspection: Inspection, screen: Screen): string[] {
  const { findings, missed } = inspection;
  const style = styleFor(screen);
  const gaps = missed.length > 0 ? wrap(`Could not look at everything: ${missed.join('; ')}.`, '', screen) : [];
  const none = missed.length > 0 ? 'No findings in what could be seen.' : style.green('No findings.');
  return [
    ...wrap(describeScope(inspection), '', screen),
    ...gaps.map(style.yellow),
    '',
    ...findings.flatMap((finding) => [...renderFinding(finding, screen), '']),
    findings.length === 0 ? none : style.dim(`${count(findings.length, 'finding')}.`),
  ];
}

export function wrongUsage(message: string, hint: string): AicError {
  return new AicError('usage', message, { hint, exitCode: 2 });
}

function checkNames({ namespace, context }: Request): void {
  if (namespace !== undefined && !new RegExp(NAMESPACE_PATTERN).test(namespace)) {
    throw wrongUsage(
      `${JSON.stringify(namespace)} is not the name of a namespace.`,
      'A name has lowercase letters, digits and hyphens. -A looks at all namespaces.',
    );
  }
  // kubectl takes an empty one for the current context, which a script with an unset variable did not mean.
  if (context?.trim() === '') throw wrongUsage('--context needs a name.', 'Leave it out to use the current context.');
}
