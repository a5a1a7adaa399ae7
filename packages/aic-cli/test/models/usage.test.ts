import { join } from 'node:path';
import { expect } from 'chai';
import { runAic } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';

const SINCE = ['--since', '2025-02-28T12:00:00Z'];

function ledger() {
  const scratch = scratchHome({ TZ: 'Asia/Seoul' });
  const line = (ts, rest) =>
    `${JSON.stringify({ ts, provider: 'openai', feature: 'explain', input_tokens: 100, output_tokens: 20, cost_usd: 0.001, ...rest })}\n`;
  const folder = join(scratch.paths.state, 'usage');
  scratch.write(join(folder, '2025-02.jsonl'), line('2025-02-28T01:00:00Z') + line('2025-02-28T20:00:00Z'));
  const local = line('2025-03-01T02:00:00Z', { provider: 'ollama', estimated: true, cost_usd: null });
  scratch.write(join(folder, '2025-03.jsonl'), `${line('2025-03-01T01:00:00Z')}${local}null\n{"ts":"20`);
  return scratch;
}

describe('aic usage', () => {
  it('adds up by local day, provider and feature, and marks what is estimated or has no price', async () => {
    const { stdout, stderr } = await runAic(ledger(), ['usage', ...SINCE]);
    expect(stdout.split('\n').slice(0, 4)).to.deep.equal([
      'DAY         PROVIDER  FEATURE  REQUESTS  TOKENS IN  TOKENS OUT  COST',
      '2025-03-01  ollama    explain  1         ~100       ~20         ?',
      '2025-03-01  openai    explain  2         200        40          $0.0020',
      'total                          3         ~300       ~60         ~$0.0020 + ?',
    ]);
    expect(stderr).to.include('line 4 is incomplete');
  });

  it('prints the same as JSON', async () => {
    const { schema_version, rows, total } = JSON.parse((await runAic(ledger(), ['usage', '--json', ...SINCE])).stdout);
    expect(schema_version).to.equal(1);
    expect(rows[0]).to.include({ day: '2025-03-01', provider: 'ollama', feature: 'explain', cost_usd: null });
    expect(total).to.deep.equal({
      requests: 3,
      input_tokens: 300,
      output_tokens: 60,
      estimated: true,
      cost_usd: 0.002,
      unpriced_requests: 1,
    });
  });

  it('says when there is none, however far back it looks', async () => {
    const { code, stdout } = await runAic(scratchHome(), ['usage', '--since', '999999999d']);
    expect([code, stdout]).to.deep.equal([0, 'No model was asked since 1970-01-01T00:00:00Z.\n']);
  });
});
