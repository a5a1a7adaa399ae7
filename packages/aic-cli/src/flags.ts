import { Flags } from '@oclif/core';

export const providerFlag = Flags.string({
  description: 'The provider to ask, by its name in the config.',
  helpValue: 'NAME',
});

export const sessionFlag = Flags.string({
  description: "A shell session's id, instead of this terminal's.",
  helpValue: 'ID',
});

export const recordFlag = Flags.string({
  description: 'An earlier command, by the start of its id in "aic history".',
  helpValue: 'PREFIX',
});
