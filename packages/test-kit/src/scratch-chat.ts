import { createHost } from '@aic/engine/host/create-host';
import type { ApprovalRequest } from '@aic/engine/tools/approval';
import { ToolPipeline, type PipelineOptions } from '@aic/engine/tools/tool-pipeline';
import type { ToolResult } from '@aic/engine/tools/tool-result';
import { readJsonLines } from '@aic/engine/store/json-lines';
import type { Tool } from '@aic/plugin-sdk';
import { scratchEngine } from './scratch-engine.ts';
import type { ScratchHome } from './scratch-home.ts';

export interface ChatOptions extends Partial<PipelineOptions> {
  /** The user's answer to every question. With none, the chat is headless. */
  answer?: boolean;
  /** A plugin's. */
  tools?: Tool[];
}

export interface ScratchChat {
  engine: ReturnType<typeof scratchEngine>;
  pipeline: ToolPipeline;
  questions: ApprovalRequest[];
  run(command: string, more?: Record<string, unknown>): Promise<ToolResult>;
}

/** A real tool pipeline on a scratch home, with the test for its model and its user. */
export function scratchChat(scratch: ScratchHome, { answer, tools = [], ...options }: ChatOptions = {}): ScratchChat {
  const engine = scratchEngine(scratch, [{ plugin: 'test', hooks: { tools: () => tools } }]);
  const questions: ApprovalRequest[] = [];
  const approve = (request: ApprovalRequest): Promise<boolean> => {
    questions.push(request);
    return Promise.resolve(answer === true);
  };
  const pipeline = new ToolPipeline(engine, {
    host: createHost(engine),
    ...(answer !== undefined && { approve }),
    ...options,
  });
  return { engine, pipeline, questions, run: (command, more) => pipeline.call('run_command', { command, ...more }) };
}

export function auditedEvents({ paths }: ScratchHome): { kind: string; data: Record<string, unknown> }[] {
  return readJsonLines(`${paths.state}/audit.log`, () => undefined) as ReturnType<typeof auditedEvents>;
}
