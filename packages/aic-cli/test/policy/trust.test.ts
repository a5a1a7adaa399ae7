import { runAic } from '@aic/test-kit/run-program';
import { auditedEvents } from '@aic/test-kit/scratch-chat';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

describe('aic trust', () => {
  it('shows what it accepts, applies it until it is revoked, and audits both', async () => {
    const scratch = scratchHome();
    scratch.write('.aic.toml', '[policy]\nallow = ["appctl status"]\n');
    const check = () => runAic(scratch, ['policy', 'check', '--', 'appctl status']);

    expect((await runAic(scratch, ['trust'])).stdout).to.include('policy.allow: appctl status');
    expect((await check()).stdout).to.match(/^safe: /);
    expect((await runAic(scratch, ['trust', '--revoke'])).stdout).to.include('is no longer trusted');
    const { stdout, stderr } = await check();
    expect(stdout).to.match(/^unknown: /);
    expect(stderr).to.include('aic trust');
    expect(auditedEvents(scratch).map(({ kind }) => kind)).to.deep.equal(['trust_granted', 'trust_revoked']);
  });

  it('fails where there is nothing to trust', async () => {
    const { code, stderr } = await runAic(scratchHome(), ['trust']);
    expect(code).to.equal(1);
    expect(stderr).to.include('.aic.toml');
  });
});
