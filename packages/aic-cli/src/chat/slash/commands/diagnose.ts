import { findingsMarkdown } from '@aic/engine/diagnostics/report/evidence';
import { runDiagnosis } from '@aic/engine/diagnostics/run-diagnosis';
import { renderAnalysis, renderDiagnosis } from '../../../diagnose/render-diagnosis.ts';
import { notice } from '../../../ui/notices.ts';
import { parseArguments } from '../arguments.ts';
import type { ChatCommand } from '../chat-command.ts';
import { keepEvidence, wantsAnalysis } from '../evidence.ts';

export const diagnoseCommand: ChatCommand = {
  name: 'diagnose',
  usage: '[--raw] [symptom]',
  summary: 'Find what is wrong, and who is responsible',
  complete: (words) => (words.length === 0 ? ['--raw'] : []),
  async run(typed, session, signal) {
    const args = parseArguments(diagnoseCommand, typed);
    const analyze = wantsAnalysis(session, args);
    const { findings, evidence, analysis } = await runDiagnosis(
      session.services,
      { symptom: args.text, analyze, provider: session.model?.provider, signal },
      {
        found(diagnosis) {
          // Above the findings, which are then what is left on the screen.
          if (!analyze) notice(diagnosis.evidence);
          notice(renderDiagnosis(diagnosis, process.stderr).join('\n'));
        },
      },
    );
    await keepEvidence(session, '/diagnose', args.text, `${findingsMarkdown(findings)}\n${evidence}`);
    if (analysis !== null) return renderAnalysis(analysis, process.stderr);
    return analyze ? [evidence] : [];
  },
};
