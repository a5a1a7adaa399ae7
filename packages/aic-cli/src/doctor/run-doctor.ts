import { within } from '@aic/engine/config/deadlines';
import { systemReason } from '@aic/engine/config/system-error';
import { createHost } from '@aic/engine/host/create-host';
import type { Registered } from '@aic/engine/registry/registry';
import type { Services } from '@aic/engine/registry/services';
import { isAicError, type DoctorCheck, type DoctorOptions, type DoctorResult } from '@aic/plugin-sdk';

const CHECK_SECS = 15;
const FIX_SECS = 60;

export interface CheckReport {
  id: string;
  name: string;
  status: DoctorResult['status'];
  detail: string;
  fix_hint: string | null;
  plugin: string | null;
  /** Whether `--fix` can repair it. */
  fixable: boolean;
  /** What `--fix` did. */
  fixed: string | null;
}

export type DoctorRequest = Omit<DoctorOptions, 'signal'> & { fix: boolean };

/** Looks at everything at once, and then repairs one thing at a time, since two repairs may touch the same file. */
export async function runDoctor(services: Services, request: DoctorRequest): Promise<CheckReport[]> {
  const checks = await services.registry.list('doctorChecks');
  const results = await Promise.all(checks.map((check) => examine(services, check, request)));
  const shown = (text: string): string => services.redactor.hideSecrets(text);
  const reports: CheckReport[] = [];
  for (const [index, check] of checks.entries()) {
    const { result, fixed } = await repair(services, check, request, results[index]);
    if (!result) continue;
    const problem = result.status === 'pass' ? undefined : result;
    reports.push({
      id: check.definition.id,
      name: check.definition.name || check.definition.id,
      status: result.status,
      detail: shown(result.detail),
      fix_hint: problem ? shown(problem.remedy) : null,
      plugin: check.plugin,
      fixable: problem?.fix !== undefined,
      fixed: fixed === undefined ? null : shown(fixed),
    });
  }
  return reports;
}

async function examine(
  services: Services,
  { plugin, definition }: Registered<DoctorCheck>,
  { session, probeTools }: DoctorRequest,
): Promise<DoctorResult | undefined> {
  const over = new AbortController();
  try {
    const options = { session, probeTools, signal: over.signal };
    const result: unknown = await within(
      definition.timeoutSecs ?? CHECK_SECS,
      definition.run(createHost(services), options),
    );
    if (result === undefined || isResult(result)) return result;
    throw new Error('it must return a status, a detail and, unless it passes, a remedy');
  } catch (error) {
    return failure(error, plugin, 'The check');
  } finally {
    over.abort();
  }
}

async function repair(
  services: Services,
  check: Registered<DoctorCheck>,
  request: DoctorRequest,
  result: DoctorResult | undefined,
): Promise<{ result: DoctorResult | undefined; fixed?: string }> {
  if (!request.fix || !result || result.status === 'pass' || !result.fix) return { result };
  try {
    const done: unknown = await within(FIX_SECS, result.fix());
    return { fixed: typeof done === 'string' ? done : 'Repaired.', result: await examine(services, check, request) };
  } catch (error) {
    const { detail } = failure(error, check.plugin, 'The repair');
    return { result: { status: result.status, detail: `${result.detail} ${detail}`, remedy: result.remedy } };
  }
}

function failure(error: unknown, plugin: string | null, subject: string): DoctorResult {
  if (isAicError(error)) return { status: 'fail', detail: error.message, remedy: error.hint };
  const { path } = (error ?? {}) as NodeJS.ErrnoException;
  const remedy = path ? `Check the owner and mode of ${path}, and the free space there.` : 'Run `aic doctor` again.';
  return {
    status: 'fail',
    detail: `${subject} failed: ${systemReason(error)}.`,
    remedy: plugin === null ? remedy : `Update or remove the plugin ${plugin}.`,
  };
}

function isResult(value: unknown): value is DoctorResult {
  const { status, detail, remedy } = (value ?? {}) as Record<string, unknown>;
  const isProblem = (status === 'warn' || status === 'fail') && typeof remedy === 'string';
  return typeof detail === 'string' && (status === 'pass' || isProblem);
}
