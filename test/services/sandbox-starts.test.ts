import { needsLandlock, runConfined } from '@aic/test-kit/confined';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

const [LANES, STARTS] = [4, 30];

describe('a confined command that writes beside a secret', () => {
  // The launcher hangs if it opens a file before the broker has its listener. That is a race, so it takes many starts to see.
  it('starts every time', async function () {
    needsLandlock(this);
    const scratch = scratchHome();
    scratch.write('.env', '');
    const engine = scratchEngine(scratch);
    const lane = async () => {
      for (let start = 0; start < STARTS; start++)
        expect(await runConfined(engine, ['touch', 'made'], { enable: ['workspace-write'] })).to.include({ code: 0 });
    };
    await Promise.all(Array.from({ length: LANES }, lane));
  });
});
