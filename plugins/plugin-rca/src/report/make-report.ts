import type { Host } from '@aic/plugin-sdk';
import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';
import { mayAskModel, type ModelChoice } from '../incident/diagnose-incident.ts';
import { findIncident } from '../store/catalog.ts';
import { notSaved } from '../store/change-incident.ts';
import { readHypotheses } from '../store/hypotheses-file.ts';
import { fileOf, folderOf } from '../store/layout.ts';
import type { Meta } from '../store/records.ts';
import { keepSurroundings } from '../timeline/keep-surroundings.ts';
import { readTimeline } from '../timeline/read-timeline.ts';
import { compose } from './compose.ts';
import { toMarkdown } from './markdown.ts';
import { modelAccount } from './model-account.ts';
import { toHtml } from './page/page.ts';
import type { Case } from './post-mortem.ts';

interface ReportRequest extends ModelChoice {
  write?: boolean;
  html?: boolean;
}

export interface Report {
  found: Case;
  markdown: string;
  html: string | undefined;
  /** What was written, the page last. */
  files: string[];
}

export async function makeReport(host: Host, meta: Meta, request: ReportRequest = {}): Promise<Report> {
  await keepSurroundings(host, meta);
  const incident = findIncident(host, meta.id);
  const found = { ...(await readTimeline(host, incident)), hypotheses: readHypotheses(host, incident) };
  const postMortem = compose(found, mayAskModel(host, meta, request) ? await modelAccount(host, found, request) : []);
  const markdown = stripEscapes(toMarkdown(postMortem));
  const html = request.html ? stripEscapes(toHtml(postMortem, found)) : undefined;

  const documents = new Map<string, string>();
  if (request.write) documents.set(fileOf(host, meta.id, 'report.md'), markdown);
  if (html !== undefined) documents.set(fileOf(host, meta.id, 'report.html'), html);
  if (meta.confidential && documents.size > 0) {
    host.log.warn(
      'No file was written, since the incident is confidential. To keep a clear copy, redirect the output.',
    );
    documents.clear();
  }
  try {
    // Its parts are redacted already, and in the whole a chart's coordinates could pass for a phone number.
    for (const [file, text] of documents) await host.store.writeText(file, text, { verbatim: true });
  } catch (error) {
    throw notSaved(error, folderOf(host, meta.id));
  }
  return { found, markdown, html, files: [...documents.keys()] };
}
