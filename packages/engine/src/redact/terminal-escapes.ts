export * from '@aic/plugin-sdk/terminal/escapes';
