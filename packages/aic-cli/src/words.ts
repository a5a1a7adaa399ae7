export * from '@aic/plugin-sdk/terminal/words';
