export * from '@aic/plugin-sdk/terminal/table';
