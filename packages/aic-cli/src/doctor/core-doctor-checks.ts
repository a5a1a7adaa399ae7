import type { Services } from '@aic/engine/registry/services';
import type { DoctorCheck } from '@aic/plugin-sdk';
import { auditCheck } from './checks/audit.ts';
import { configCheck } from './checks/config.ts';
import { endpointCheck } from './checks/endpoint.ts';
import { keychainCheck } from './checks/keychain.ts';
import { permissionsCheck } from './checks/permissions.ts';
import { pluginsCheck } from './checks/plugins.ts';
import { providerCheck } from './checks/provider.ts';
import { sandboxCheck } from './checks/sandbox.ts';
import { sessionCheck } from './checks/session.ts';
import { shellHookCheck } from './checks/shell-hook.ts';
import { socketCheck } from './checks/socket.ts';
import { supervisorCheck } from './checks/supervisor.ts';
import { toolCallingCheck } from './checks/tool-calling.ts';
import { vaultCheck } from './checks/vault.ts';
import { usableConfig } from './usable-config.ts';

/** These examine aic itself, so they are given the engine, which a Host does not show. */
export function coreDoctorChecks(services: Services, version: string): DoctorCheck[] {
  const configIsBroken = usableConfig(services.paths) === undefined;
  const needingConfig = (check: DoctorCheck): DoctorCheck => (configIsBroken ? notChecked(check) : check);
  return [
    configCheck(services),
    needingConfig(providerCheck(services)),
    socketCheck(services),
    sessionCheck(services, version),
    supervisorCheck(services, version),
    shellHookCheck(services),
    needingConfig(endpointCheck(services)),
    needingConfig(keychainCheck(services)),
    auditCheck(services),
    sandboxCheck(services),
    vaultCheck(services),
    permissionsCheck(services),
    pluginsCheck(services),
    toolCallingCheck(services),
  ];
}

function notChecked(check: DoctorCheck): DoctorCheck {
  return { ...check, run: () => ({ status: 'warn', detail: 'Not checked.', remedy: 'Correct the config first.' }) };
}
