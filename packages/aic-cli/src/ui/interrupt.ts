export * from '@aic/plugin-sdk/terminal/interrupt';
