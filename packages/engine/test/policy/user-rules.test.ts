import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { classify } from '@aic/engine/policy/classify';
import { needsLandlock } from '@aic/test-kit/confined';
import { scratchChat } from '@aic/test-kit/scratch-chat';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

function homeWith(policy) {
  const scratch = scratchHome();
  const lines = Object.entries(policy).map(([key, list]) => `${key} = ${JSON.stringify(list)}`);
  scratch.writeConfig(['[policy]', ...lines].join('\n'));
  return scratch;
}

function expectTiers(policy, expected) {
  const context = scratchEngine(homeWith(policy));
  const tiers = Object.keys(expected).map((line) => [line, classify(line, context).tier]);
  expect(Object.fromEntries(tiers)).to.deep.equal(expected);
}

describe("the user's rules", () => {
  it('allow a command word for word, and nothing that is joined to it', () => {
    expectTiers(
      { allow: ['appctl status *', 'appctl version', 'systemctl restart app-*'] },
      {
        'appctl status': 'safe',
        'appctl status --all web | head': 'safe',
        'appctl version': 'safe',
        'appctl version --upgrade': 'unknown',
        './appctl status': 'unknown',
        'appctl status > out': 'unknown',
        'appctl status; touch x': 'confirm',
        'systemctl restart app-web': 'safe',
        'systemctl restart app-web sshd': 'confirm',
      },
    );
  });

  it('never allow what is dangerous', () => {
    expectTiers(
      { allow: ['appctl *', 'cat *', 'rm *', 'xargs *'] },
      {
        'appctl show .env': 'dangerous',
        'cat .env': 'dangerous',
        'rm -rf x': 'dangerous',
        'xargs rm -rf': 'dangerous',
      },
    );
  });

  it('deny a command however its words are ordered, attached or wrapped, and over an allow', () => {
    expectTiers(
      {
        allow: ['kubectl *'],
        deny: ['kubectl get --context prod*', 'kubectl -n vault', 'git log --author=ceo', 'lsof'],
      },
      {
        'kubectl get pods --context prod': 'dangerous',
        'kubectl --context=prod-eu get pods': 'dangerous',
        'timeout 5 /usr/bin/kubectl --context prod get pods': 'dangerous',
        'kubectl --context staging get pods': 'safe',
        'kubectl get pods -nvault': 'dangerous',
        'git log --author ceo': 'dangerous',
        'git log --author=me': 'safe',
        'ps | lsof -i': 'dangerous',
        "sh -c 'lsof -i'": 'dangerous',
      },
    );
  });

  it('make an unlisted program ask, name more secrets and list hosts', () => {
    expectTiers(
      { confirm: ['appctl *'], secret_paths: ['~/vault'], hosts: ['*.corp.example'] },
      {
        'appctl reload': 'confirm',
        'cat ~/vault/notes': 'dangerous',
        'dig db.corp.example': 'safe',
        'dig corp.example.net': 'confirm',
      },
    );
  });

  it('refuse a wildcard among the secret paths, which would mask nothing', () => {
    expect(() => scratchEngine(homeWith({ secret_paths: ['*.sqlite'] }))).to.throw(/secret_paths.*without wildcards/s);
  });

  it("give an allowed use of a listed program that program's grants", () => {
    const context = scratchEngine(homeWith({ allow: ['docker buildx inspect *'] }));
    const { tier, pipelines } = classify('docker buildx inspect', context);
    expect([tier, pipelines[0].stages[0].grants]).to.deep.equal(['safe', ['docker']]);
  });

  it("run the user's own program confined if it is allowed, and unconfined after a yes", async function () {
    needsLandlock(this);
    const scratch = homeWith({
      allow: ['~/bin/appctl status', 'appctl version'],
      confirm: ['appctl reload'],
      deny: ['uname'],
    });
    scratch.write(`${scratch.home}/bin/appctl`, '#!/bin/sh\necho "ran $1"; touch "$1"\n', 0o755);
    scratch.env.PATH = `${scratch.home}/bin:${scratch.env.PATH}`;
    const chat = scratchChat(scratch, { answer: true });

    expect((await chat.run('~/bin/appctl status')).text).to.include('ran status');
    expect((await chat.run('appctl version')).text).to.include(`is installed at ${scratch.home}/bin/appctl`);
    expect((await chat.run('uname')).status).to.equal('blocked');
    expect(chat.questions).to.have.length(0);
    expect((await chat.run('appctl reload')).text).to.include('ran reload');
    expect(chat.questions).to.have.length(1);
    expect(['status', 'reload'].filter((file) => existsSync(join(scratch.cwd, file)))).to.deep.equal(['reload']);
  });
});
