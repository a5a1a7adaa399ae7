import type { Gauge } from '@aic/engine/monitor/status';
import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';
import { visibleWidth } from '@earendil-works/pi-tui';
import { expect } from 'chai';
import { statusBar, type ChatStatus } from '../../src/chat/screen/status-bar.ts';

const gauge = (percent: number, more: Partial<Gauge> = {}): Gauge => ({
  percent,
  level: 'normal',
  history: [0, percent],
  trend: 'steady',
  ...more,
});
const status: ChatStatus = {
  badges: ['● REC'],
  alertsArmed: true,
  spent: { tokens: 1234, costUsd: 0.25 },
  host: {
    cpu: gauge(12),
    memory: gauge(100, { level: 'crit', trend: 'rising' }),
    disk: { ...gauge(50), mount: '/var', freeBytes: 4.2 * 2 ** 30, exhaustion: { secs: 480, until: 'crit' } },
    load: 1,
    deadMounts: [],
  },
};
const bar = (width: number) => stripEscapes(statusBar(status, width));

describe('the status bar', () => {
  it('shows severity, trends and the estimate without colour', () => {
    expect(bar(120)).to.equal(
      '● REC · cpu 12% ▁▁ · !! mem 100% ▁█↑ · disk /var 4.2G free ▁▅ · ~8m→crit · 1.2k tok $0.25',
    );
  });

  it('gives up what is healthy first, and fits any width', () => {
    expect(bar(50)).to.equal('● REC · !! mem 100%↑ · disk 4.2G free · ~8m→crit');
    for (let width = 20; width < 120; width++) {
      expect(visibleWidth(bar(width))).to.be.at.most(width);
      expect(bar(width)).to.include('!! mem');
    }
  });
});
