import type { Tool } from '@aic/plugin-sdk';
import { listProbes } from '../../diagnostics/collect/catalog.ts';
import type { Services } from '../../registry/services.ts';
import { diagnoseTool } from './diagnose.ts';
import { findOwnersTool } from './find-owners.ts';
import { globTool } from './glob.ts';
import { grepTool } from './grep.ts';
import { listDirTool } from './list-dir.ts';
import { readFileTool } from './read-file.ts';
import { recentCommandsTool } from './recent-commands.ts';
import { runProbeTool } from './run-probe.ts';

/** The most needed first, since a small window keeps only as many as fit. */
export async function agentTools(services: Services): Promise<Tool[]> {
  const probeIds = (await listProbes(services)).map(({ definition }) => definition.id);
  return [
    diagnoseTool(services),
    readFileTool(services),
    grepTool(services),
    listDirTool(services),
    globTool(services),
    runProbeTool(services, probeIds),
    recentCommandsTool(services),
    // macOS has no /proc.
    ...(process.platform === 'linux' ? [findOwnersTool] : []),
  ];
}
