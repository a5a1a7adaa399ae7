import { accessSync, constants, existsSync } from 'node:fs';
import { ChainWriter } from '@aic/engine/audit/chain-writer';
import { describeRemark, verifyLog } from '@aic/engine/audit/verify-log';
import type { Context } from '@aic/engine/config/context';
import { systemReason } from '@aic/engine/config/system-error';
import type { DoctorCheck } from '@aic/plugin-sdk';

const KEY_PLACES = { file: 'Its key is the file audit.key.', keychain: 'Its key is in the keychain.' };

export function auditCheck(context: Context): DoctorCheck {
  return {
    id: 'audit',
    name: 'Audit log',
    // It reads the whole chain.
    timeoutSecs: 600,
    async run() {
      const { status, summary, hint, problems, waiting, key, log } = await verifyLog(context);
      const detail = [summary, ...problems.slice(0, 1).map(describeRemark)].join(' ');
      // A key that is only in the keychain is how an upgrade from the Rust tool often looks, and nothing is lost.
      if (hint !== null) return { status: status === 'no_key' ? 'warn' : 'fail', detail, remedy: hint };
      const remedy = `Make ${context.paths.state} writable, with free space, and run \`aic doctor --fix\`.`;
      const refusal = writeRefusal(log);
      if (refusal) return { status: 'warn', detail: `${detail} It cannot be written: ${refusal}.`, remedy };
      if (waiting === 0) return { status: 'pass', detail: key === null ? detail : `${detail} ${KEY_PLACES[key]}` };
      return {
        status: 'warn',
        detail: `${detail} ${waiting} more waiting in ${context.paths.runtime} would be lost at a reboot.`,
        remedy,
        async fix() {
          await new ChainWriter(context).append([]);
          return 'Added the waiting entries to the log.';
        },
      };
    },
  };
}

function writeRefusal(log: string): string | undefined {
  try {
    if (existsSync(log)) accessSync(log, constants.W_OK);
    return undefined;
  } catch (error) {
    return systemReason(error);
  }
}
