import { chmodSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { findOwnKubectl } from '@aic/engine/effects/find-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

describe("a kubectl that is not in the system's folders", () => {
  const put = (scratch, path) => scratch.write(join(scratch.home, path), '#!/bin/sh\n', 0o755);

  it("is taken from a personal folder, else from a version manager's newest", () => {
    const scratch = scratchHome();
    const files = [
      '.local/bin/kubectl',
      'bin/kubectl',
      '.local/share/mise/installs/kubectl/1.31.0/kubectl',
      '.asdf/installs/kubectl/1.30.2/bin/kubectl',
      '.asdf/installs/kubectl/1.9.0/bin/kubectl',
    ].map((path) => put(scratch, path));
    for (const file of files) {
      expect(findOwnKubectl(scratch.home)).to.equal(file);
      rmSync(file);
    }
  });

  it('is never a shim, or a file that anyone may write', () => {
    const scratch = scratchHome();
    for (const path of ['.asdf/shims/kubectl', '.local/share/mise/shims/kubectl']) put(scratch, path);
    chmodSync(put(scratch, 'bin/kubectl'), 0o777);
    expect(findOwnKubectl(scratch.home) ?? '').not.to.include(scratch.home);
  });
});
