import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { needsPrograms } from '@aic/test-kit/needs';
import { expect } from 'chai';
import { chromium } from 'playwright-core';
import { changeStatus } from '../../plugins/plugin-rca/src/incident/change-status.ts';
import { addHypothesis, judgeHypothesis } from '../../plugins/plugin-rca/src/incident/hypotheses.ts';
import { findIncident } from '../../plugins/plugin-rca/src/store/catalog.ts';
import { diagnosis, finding, minutesAgo, workbench } from '../../plugins/plugin-rca/test/workbench.ts';

const MARKUP = `</title></pre></svg>"'><script>document.title='ran'</script><img src=x.png>&amp;`;

/** A closed incident with an hour of metrics. `extra` is put in every text that a user or a host can set. */
async function pageOf(extra) {
  const { host, note, told, report } = workbench();
  for (let minute = 60; minute > 0; minute -= 4) {
    const disk = minute < 8 ? 52 : Math.min(100, 150 - minute * 1.6);
    const metrics = { [`disk /var${extra} %`]: disk, 'memory %': 41 + (minute % 3), load: minute < 24 ? 5.2 : 0.7 };
    told.push({ at: minutesAgo(minute), kind: 'snapshot', title: 'snapshot', metrics });
  }
  told.push(
    { at: minutesAgo(56), kind: 'change', title: `api.service restarted${extra}` },
    { at: minutesAgo(30), kind: 'alert', title: `DiskFull is firing${extra}` },
    { at: minutesAgo(12), kind: 'command', title: `du -xsh /var/log/*${extra}`, detail: `exit 1${extra}` },
  );
  await host.emit('incident.proposed', {
    ...{
      key: 'disk',
      title: `Uploads fail${extra}`,
      source: `alertmanager${extra}`,
      symptom: `HTTP 500 on /upload${extra}`,
    },
    ...{ severity: 'sev2', startedAt: minutesAgo(30) },
    evidence: [diagnosis(finding('disk.full', `/var${extra}`, `/var is 100% full: api.log holds 38 GB${extra}.`))],
  });
  const meta = findIncident(host);
  await note(meta, `The log level was left at debug${extra}\n${'x'.repeat(400)}`);
  await addHypothesis(host, meta, `debug logging filled /var${extra}`, { evidence: ['E2', 'E3'] });
  await judgeHypothesis(host, meta, 'H1', 'confirm');
  await changeStatus(host, meta, 'close', `set the level to info${extra}`);
  return pathToFileURL((await report(meta, { html: true })).files[0]).href;
}

describe("an incident's page in Chromium", () => {
  let browser;
  before(async function () {
    needsPrograms(this, 'chromium');
    const executablePath = process.env.PATH.split(delimiter)
      .map((folder) => join(folder, 'chromium'))
      .find(existsSync);
    browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  });
  after(() => browser?.close());

  async function open(url, options = {}) {
    const page = await browser.newPage(options);
    const [requests, errors] = [[], []];
    page.on('request', (request) => requests.push(request.url()));
    page.on('console', (message) => errors.push(message.text()));
    await page.goto(url);
    expect(requests).to.deep.equal([url]);
    expect(errors).to.deep.equal([]);
    return page;
  }

  it('draws each metric inside its chart, and every citation leads to its evidence', async () => {
    const page = await open(await pageOf(''));
    expect(await page.locator('figcaption strong').allTextContents()).to.deep.equal([
      'load',
      'disk /var %',
      'memory %',
    ]);
    for (const chart of await page.locator('svg').all()) {
      const [frame, line] = [await chart.boundingBox(), await chart.locator('polyline').boundingBox()];
      expect(line.width).to.be.within(frame.width / 2, frame.width);
      expect(line.y).to.be.within(frame.y, frame.y + frame.height - line.height);
    }
    for (const id of new Set(await page.locator('a').allTextContents())) {
      await page.getByRole('link', { name: id }).first().click();
      expect(await page.locator(':target summary').textContent()).to.contain(id);
    }
  });

  it("shows users' markup as text even with its policy off, and fits a phone", async () => {
    const page = await open(await pageOf(MARKUP), { bypassCSP: true, viewport: { width: 375, height: 700 } });
    expect(await page.title()).to.equal(`Post-mortem: Uploads fail${MARKUP}`);
    expect(await page.locator('script, img').count()).to.equal(0);
    for (const place of ['h1', 'li', 'figcaption', 'td code', 'summary', 'pre']) {
      expect((await page.locator(place).allTextContents()).join(), place).to.contain(MARKUP);
    }
    expect(await page.evaluate('document.documentElement.scrollWidth')).to.be.at.most(375);
  });
});
