import { fstatSync } from 'node:fs';
import type { Engine } from '@aic/engine/host/engine';
import type { ChatOptions } from '@aic/engine/host/engine-chat';
import { AicError } from '@aic/plugin-sdk';
import { wordsOf } from '@aic/plugin-sdk/terminal/words';
import { Flags } from '@oclif/core';
import { CoreCommand } from '../core-command.ts';
import type { DryRun } from '../explain/dry-run.ts';
import { providerFlag } from '../flags.ts';
import { sandboxFlags, sandboxRequest } from '../sandbox/sandbox-flags.ts';
import { openEngine } from '../startup/open-engine.ts';

/** A chat that was shown as it went has no document. */
type Result = { preview: DryRun } | { document?: object };

export class Chat extends CoreCommand<Result> {
  static override summary = 'Chat with an agent that can look at this host and this project.';
  static override description =
    'Read-only commands run at once, in a sandbox. Anything else needs your yes, and is denied where there is no terminal. With words, it takes one turn and exits.';
  static override usage = 'chat [WORDS...]';
  static override strict = false;
  static override examples = ['aic chat', 'aic chat why is the disk filling up', 'aic chat --continue'];
  static override flags = {
    'no-run': Flags.boolean({ description: 'Let the model run no command, and change nothing.' }),
    'read-only': Flags.boolean({ description: 'The same as --no-run.' }),
    continue: Flags.boolean({ char: 'c', description: 'Go on with the newest saved chat.', exclusive: ['resume'] }),
    resume: Flags.string({ description: 'Go on with a saved chat, by the start of its id.', helpValue: 'ID' }),
    'dry-run': Flags.boolean({ description: 'Show the request, its tokens and its cost, and send nothing.' }),
    provider: providerFlag,
    ...sandboxFlags,
    // The Rust tool's scripts still pass these.
    sre: Flags.boolean({ hidden: true }),
    'allow-run': Flags.boolean({ hidden: true }),
  };

  #confined: Engine | undefined;

  protected async execute(): Promise<Result> {
    const parsed = await this.parse(Chat);
    const { flags } = parsed;
    const question = wordsOf(parsed).join(' ').trim();
    if (question === '' && (flags['dry-run'] || flags.json)) throw needsQuestion(flags.json ? '--json' : '--dry-run');

    const options: ChatOptions = { provider: flags.provider, readOnly: flags['no-run'] || flags['read-only'] };
    if (Object.keys(sandboxFlags).some((name) => name in flags)) {
      const { ownSandbox } = await import('@aic/engine/sandbox/own-sandbox');
      const { context, workspace, settings } = await ownSandbox(this.engine, sandboxRequest(flags));
      this.#confined = openEngine(this.config, { cwd: context.cwd, config: { ...context.config, sandbox: settings } });
      options.workspace = workspace;
    }
    const services = this.#confined ?? this.engine;
    if (flags.continue || flags.resume !== undefined) {
      options.conversation = (await import('@aic/engine/agent/saved/resume-chat')).resumeChat(services, flags.resume);
    }

    if (question === '') {
      await (await import('../chat/converse.ts')).converse(services, options);
      return {};
    }
    if (isFed()) services.warn('With a question, "aic chat" does not read stdin. To ask about it: … | aic QUESTION');
    const { previewTurn, takeOneTurn } = await import('../chat/one-turn.ts');
    if (flags['dry-run']) return { preview: await previewTurn(services, options, question) };
    return { document: await takeOneTurn(services, options, question, flags.json ? undefined : process.stdout) };
  }

  protected async render(result: Result): Promise<void> {
    if ('preview' in result) this.print(...(await import('../explain/dry-run.ts')).renderDryRun(result.preview));
  }

  protected override toDocument(result: Result): unknown {
    return 'preview' in result ? result.preview : result.document;
  }

  protected override async finally(): Promise<void> {
    await this.#confined?.close();
    await super.finally();
  }
}

/** Whether a shell has put a pipe or a file on stdin. */
function isFed(): boolean {
  const stdin = fstatSync(0);
  return stdin.isFIFO() || stdin.isFile();
}

function needsQuestion(flag: string): AicError {
  return new AicError('usage.no-question', `${flag} needs a question.`, {
    hint: `Write it after the flags: aic chat ${flag} "why is the disk full?"`,
    exitCode: 2,
  });
}
