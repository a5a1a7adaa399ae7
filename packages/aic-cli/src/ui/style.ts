export * from '@aic/plugin-sdk/terminal/style';
