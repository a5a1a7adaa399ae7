export * from '@aic/plugin-sdk/terminal/shell-word';
