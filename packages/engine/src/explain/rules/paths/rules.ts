import type { ErrorRule } from '@aic/plugin-sdk';
import { missingParent } from './missing-parent.ts';
import { missingPath } from './missing-path.ts';
import { splitFolderName } from './miswritten-path.ts';
import { needsRoot, permissionDenied } from './permission.ts';
import { fileNotFolder, folderNotFile } from './wrong-kind.ts';

export const rules: ErrorRule[] = [
  missingParent,
  missingPath,
  folderNotFile,
  needsRoot,
  permissionDenied,
  fileNotFolder,
  splitFolderName,
];
