import { existsSync, utimesSync } from 'node:fs';
import type { Chat, EventSubscriber, FunctionTool, Level } from '@aic/plugin-sdk';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';
import { recordCommand } from '../src/chat/record-command.ts';
import { snapshotsCommand } from '../src/chat/snapshots-command.ts';
import { checkRecorder } from '../src/doctor-check.ts';
import { tools } from '../src/hooks/tools.ts';
import { readSnapshots } from '../src/store/read.ts';
import { installTimer } from '../src/timer.ts';
import { ago, aSnapshot, failureOf, snapshotHome } from './snapshot-home.ts';

/** A home with a chat open, and a plugin that notes the incidents proposed to it. */
function recorder(env: Record<string, string> = {}) {
  const heard: string[] = [];
  const listener = (event: 'incident.proposed' | 'fault.ended'): EventSubscriber => ({
    id: event,
    event,
    handle: ({ key }: { key: string }) => ({ incidentId: `I${heard.push(`${event} ${key}`)}` }),
  });
  const home = snapshotHome(scratchHome(env), {
    subscribers: () => [listener('incident.proposed'), listener('fault.ended')],
  });
  const closing = new AbortController();
  const shown = { badge: undefined as string | undefined, notes: [] as string[] };
  const chat: Chat = {
    closed: closing.signal,
    state: new Map(),
    toolRecords: () => [],
    print() {},
    printMarkdown() {},
    notify: (text) => shown.notes.push(text),
    setBadge: (_, text) => (shown.badge = text),
  };
  const context = { host: home.host, chat, signal: closing.signal };
  return {
    ...home,
    ...{ heard, shown, chat, closing, context },
    kinds: () => readSnapshots(home.host).map(({ kind }) => kind),
    level: (from: Level, to: Level) =>
      home.host.emit('monitor.changed', { resource: 'memory', from, to, message: 'mem 97%', chat }),
    compare: () =>
      home.host.emit('host.observed', {
        chat,
        observation: { at: ago(0), facts: {}, evidence: '## host\n', findings: [] },
      }),
  };
}

describe('the recorder', () => {
  it('writes nothing and proposes nothing until it is asked to', async () => {
    const { host, chat, compare, level, shown, heard, scratch } = recorder();
    await host.emit('chat.opened', { chat });
    await compare();
    await level('normal', 'crit');
    await level('crit', 'normal');
    expect([shown.badge, heard, existsSync(scratch.paths.data)]).to.deep.equal([undefined, [], false]);
  });

  it('keeps each /compare while the badge shows, and /record overrules the environment', async () => {
    const { host, chat, context, compare, kinds, shown } = recorder({ AIC_SNAPSHOT_RECORD: '1' });
    await host.emit('chat.opened', { chat });
    await compare();
    expect([shown.badge, kinds()]).to.deep.equal(['● REC', ['compare']]);
    await recordCommand.run('off', context);
    await compare();
    expect([shown.badge, kinds()]).to.deep.equal([undefined, ['compare']]);
    await recordCommand.run('', context);
    expect(shown.badge).to.equal('● REC');
    expect((await failureOf(() => recordCommand.run('maybe', context))).code).to.equal('usage.record');
  });

  it('takes one on /record now with recording off, which /snapshots and the tools then find', async () => {
    const { context, shown, scratch } = recorder();
    expect(await snapshotsCommand.run('', context)).to.contain('There are no snapshots');
    await recordCommand.run('now before the deploy', context);
    expect(await snapshotsCommand.run('5', context)).to.match(/manual +\d+ +before the deploy$/);
    expect(shown.badge).to.equal(undefined);
    expect((await failureOf(() => snapshotsCommand.run('-1', context))).code).to.equal('usage.snapshots');
    const [list, compare] = (await tools({})) as FunctionTool[];
    const toolContext = { ...context, workspace: scratch.cwd };
    expect(await list?.run({}, toolContext)).to.contain('before the deploy');
    expect(await compare?.run({}, toolContext)).to.match(/^From .* \(manual\) to now\n/);
  });

  it('takes one snapshot of a worsening, however many monitors see it, and none of a recovery', async () => {
    const { level, host, heard } = recorder({ AIC_SNAPSHOT_RECORD: '1' });
    await Promise.all([level('normal', 'crit'), level('normal', 'crit')]);
    await level('crit', 'warn');
    await level('warn', 'normal');
    const [snapshot, ...others] = readSnapshots(host);
    expect(snapshot).to.include({ kind: 'alert', memo: 'mem 97%' });
    expect(snapshot?.sections).to.include.members(['host', 'memory', 'disk']);
    expect([others, heard]).to.deep.equal([[], []]);
  });

  it('proposes an incident at crit, with recording off, and tells when the fault is over', async () => {
    const { level, kinds, heard, shown } = recorder({ AIC_AUTO_RCA: '1' });
    await level('normal', 'warn');
    await level('warn', 'crit');
    await level('crit', 'warn');
    await level('warn', 'normal');
    expect([heard, kinds()]).to.deep.equal([['incident.proposed monitor:memory', 'fault.ended monitor:memory'], []]);
    expect(shown.notes.join()).to.contain('incident I1');
  });

  it('still proposes the incident when the snapshot cannot be saved', async () => {
    const { level, heard, scratch, warnings } = recorder({ AIC_AUTO_RCA: '1', AIC_SNAPSHOT_RECORD: '1' });
    scratch.write(`${scratch.paths.data}/snapshots`, 'a file in the way');
    await level('normal', 'crit');
    expect(heard).to.have.length(1);
    expect(warnings.join()).to.contain('The snapshot could not be saved');
  });

  it('gives up quietly when the chat closes', async () => {
    const { level, closing, kinds, warnings } = recorder({ AIC_SNAPSHOT_RECORD: '1' });
    const handled = level('normal', 'warn');
    closing.abort();
    await handled;
    expect([kinds(), warnings]).to.deep.equal([[], []]);
  });

  it('has doctor warn of a timer that records nothing', async () => {
    const { host, seed } = recorder();
    const file = await installTimer(host, 60, false);
    expect((await checkRecorder(host)).status).to.equal('pass');
    utimesSync(file, new Date(ago(2)), new Date(ago(2)));
    expect(await checkRecorder(host)).to.include({
      status: 'warn',
      detail: 'The timer is installed, but has saved nothing.',
    });
    seed(aSnapshot());
    expect((await checkRecorder(host)).status).to.equal('pass');
  });
});
