export * from '@aic/plugin-sdk/terminal/progress';
