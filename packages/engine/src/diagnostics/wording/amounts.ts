export * from '@aic/plugin-sdk/terminal/amounts';
