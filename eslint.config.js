import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

export default defineConfig(
  { ignores: ['**/dist', '**/fixtures', 'plugins/*/index.cjs'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    // Terminal escapes are this project's subject matter.
    rules: { 'no-control-regex': 'off', eqeqeq: 'error' },
  },
  {
    files: ['{packages,plugins,examples}/*/src/**/*.ts', 'scripts/**/*.ts', 'bench/**/*.ts', 'lab/**/*.ts'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  {
    files: ['{packages,plugins}/*/test/**/*.ts', 'test/**/*.ts'],
    extends: [ts.configs.recommended],
    languageOptions: { globals: globals.mocha },
    // chai asserts through getters.
    rules: { '@typescript-eslint/no-unused-expressions': 'off' },
  },
);
