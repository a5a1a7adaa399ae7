import { ServiceRunner } from '@aic/daemons/supervisor/service-runner';
import type { DaemonService } from '@aic/plugin-sdk';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

const never = () => new Promise<never>(() => undefined);

function runnerOf(...services: DaemonService[]) {
  const engine = scratchEngine(scratchHome(), [{ plugin: 'test', hooks: { daemonServices: () => services } }]);
  const logged: string[] = [];
  const log = {
    write: (_: string, message: string, fields = {}) => void logged.push(`${message} ${JSON.stringify(fields)}`),
  };
  return { runner: new ServiceRunner(engine, log, { startSecs: 0.05, stopSecs: 0.05 }), logged };
}

describe("plugins' services", () => {
  it('start and stop although others throw or hang', async () => {
    const stopped: boolean[] = [];
    const { runner, logged } = runnerOf(
      { id: 'hangs', start: never },
      { id: 'throws', start: () => JSON.parse('{') },
      { id: 'off', start: () => undefined },
      { id: 'never-stops', start: () => ({ stop: never }) },
      { id: 'works', start: (_, { signal }) => ({ stop: () => void stopped.push(signal.aborted) }) },
    );
    await runner.start();
    expect(runner.statuses.map(({ state }) => state)).to.deep.equal(['failed', 'failed', 'off', 'running', 'running']);
    expect(runner.statuses[0]?.reason).to.contain('did not finish');
    await runner.stop();
    expect(stopped).to.deep.equal([true]);
    expect(logged.join('\n')).to.contain('did not stop cleanly {"service":"never-stops"');
  });

  it('count as running, and are stopped, if they come up late', async () => {
    let comeUp!: (running: { stop(): void }) => void;
    let stopped = false;
    const { runner } = runnerOf({ id: 'slow', start: () => new Promise((resolve) => (comeUp = resolve)) });
    await runner.start();
    comeUp({ stop: () => (stopped = true) });
    await runner.stop();
    expect([runner.statuses[0]?.state, stopped]).to.deep.equal(['running', true]);
  });
});
