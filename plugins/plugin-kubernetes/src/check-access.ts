import type { DoctorResult, Host } from '@aic/plugin-sdk';
import { connect } from './cluster/connect.ts';
import { CouldNotLook, failureOf, type Exec } from './cluster/kubectl.ts';
import { ALL_NAMESPACES, SECTION, type Settings } from './settings.ts';

const CONNECT_SECS = 5;
const BUDGET_MS = 14_000;

/** A cluster that is out of reach is no fault of aic's, so it only warns. */
export async function checkAccess(host: Host, signal: AbortSignal): Promise<DoctorResult> {
  const settings: Settings = await host.settings(SECTION);
  const exec: Exec = (argv, bounds) => host.exec(argv, { ...bounds, signal });
  try {
    const { context, kubectl, ...connection } = await connect(exec, {
      context: settings.context,
      connectSecs: settings.connect_timeout_secs ?? CONNECT_SECS,
      deadline: performance.now() + BUDGET_MS,
    });
    const namespace = settings.namespace ?? connection.namespace ?? ALL_NAMESPACES;
    const isAll = namespace === ALL_NAMESPACES;
    const where = isAll ? 'all namespaces' : `namespace ${namespace}`;
    const answer = await kubectl(['auth', 'can-i', 'list', 'pods', ...(isAll ? ['-A'] : ['-n', namespace])]);
    if (answer.status === 'ok')
      return { status: 'pass', detail: `Context ${context} answers, and lists pods in ${where}.` };
    if (!answer.stdout.startsWith('no')) throw failureOf(answer, context);
    return {
      status: 'warn',
      detail: `Context ${context} answers, but does not let you list pods in ${where}.`,
      remedy: 'Name a namespace that you may read: aic config set kubernetes.namespace NAME',
    };
  } catch (error) {
    if (!(error instanceof CouldNotLook)) throw error;
    return { status: 'warn', detail: error.message, remedy: error.hint };
  }
}
