import { AicError } from '@aic/plugin-sdk';

export const CAPTURE_HINT =
  'If it is not captured yet, run `aic init` and open a new terminal. For one command: `aic run -- COMMAND`.';

export function noRecordError(what = 'command'): AicError {
  return new AicError('record.none', `No ${what} has been recorded in this terminal.`, {
    hint: CAPTURE_HINT,
  });
}
