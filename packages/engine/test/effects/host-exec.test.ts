import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createHost } from '@aic/engine/host/create-host';
import { auditedEvents } from '@aic/test-kit/scratch-chat';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

describe('Host.exec', () => {
  it('runs what is safe, denies the rest, and audits both', async () => {
    const scratch = scratchHome();
    const host = createHost(scratchEngine(scratch));
    expect(await host.exec(['echo', 'a; b'])).to.include({ status: 'ok', stdout: 'a; b\n' });

    const file = join(scratch.cwd, 'made');
    const denied = await host.exec(['touch', file]);
    expect(denied).to.include({ status: 'denied', stderr: 'The policy does not class this command as safe.' });
    expect(existsSync(file)).to.equal(false);
    expect(auditedEvents(scratch).map(({ kind }) => kind)).to.include.members([
      'probe_command',
      'probe_command_blocked',
    ]);
  });
});
